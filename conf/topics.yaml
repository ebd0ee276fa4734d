# For --topics: a name and a query on each line (docs/topics.md). These fit the archive in examples/.
The flood: 'kestrel AND (flood* OR storm OR "sea wall")'
Norvane Bank: 'norvane'
Moon landing: 'halcyon AND NOT norvane'
