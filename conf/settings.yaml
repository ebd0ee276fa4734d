# For --config. These are the defaults; docs/settings.md explains each.
seed: 0
language: auto
epoch: day
encoding:
timezone:
date_order:
aspects: true
keep_snapshots: 5
columns:
  text:
  date:
  id:
  title:
  url:
  topic:
  source:
  keep: []
timeline:
  method: hybrid
  max_dates:
  sentences_per_date:
update:
  method: hybrid
  max_words: 100
sampler:
  shard_tokens: 2000000
  depth: 2
discover:
  min_articles:
  breadth: 1
