"""The date tagger: which days a sentence mentions."""
