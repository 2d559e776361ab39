- reason: echoes_question
  decides: |
    Between Oslo and Bergen, Bergen is the older. | Oslo | Which is older, Oslo or Bergen?
    The plant is in Kentucky. | Berea, Kentucky | In which town in Kentucky is the plant?
    It uses a relational database. | bibliographic database | What type of database is it?
    Bergen is larger than Oslo. | Oslo | Which is larger, Oslo or Bergen?
    The director lives somewhere in New York. | Greenwich Village, New York | Where in New York does she live?
- reason: echoes_question
  rule: {guards: []}
  decides: |
    He went to Lakeside High School. | Northgate High | Which high school did the pitcher attend?
- reason: threshold_met
  leaves: |
    Oslo is smaller than Bergen. | Bergen | Which is larger, Oslo or Bergen?
    Oslo is the capital. | Oslo | Is Oslo or Bergen the capital?
    It is in Berea. | Berea, Kentucky | In which town in Kentucky is the plant?
    He went to Northgate. | Northgate High | Which high school did he attend?
    It was Shelley. | Mary Shelley | Was it Mary Shelley or Jane Austen?
    Oslo is larger than Bergen. | Oslo | Which is larger, Oslo or Bergen?
