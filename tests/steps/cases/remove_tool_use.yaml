- changes:
    <search>q</search> <result>Bergen</result> Oslo: Oslo
    <information>Bergen</information>Oslo: Oslo
    <tool_call>Oslo: ''
  leaves: [<result>Oslo</result>, 'Action: a genre', '[search] me', <code>x</code>]
- options: {tags: [lookup]}
  changes:
    <lookup>q</lookup><output>Bergen</output>Oslo: Oslo
  leaves: [<search>q</search>]
