// Giving new nodes vectors without moving the stored ones. Four fields have ten papers each.
UNWIND ['biology', 'law', 'music', 'physics'] AS field
UNWIND range(0, 9) AS number
CREATE (:Article {field: field, number: number});

MATCH (a:Article), (b:Article)
WHERE a.field = b.field AND a.number - b.number IN [1, 2, 5] OR a.field < b.field AND a.number = 0 = b.number
CREATE (a)-[:CITES]->(b);

CALL kith.embed.write({nodeLabels: 'Article'}, {embeddingDimension: 8, writeProperty: 'vector'});
MATCH (a:Article) SET a.before = a.vector;

// A new paper cites three on music.
CREATE (new:Article {title: 'New'})
WITH new MATCH (cited:Article {field: 'music'}) WHERE cited.number > 6
CREATE (new)-[:CITES]->(cited);

// Expect:
// | nodePropertiesWritten | moved |
// | 1 | 0 |
CALL kith.embed.write({nodeLabels: 'Article'}, {writeProperty: 'vector', onlyMissing: true}) YIELD nodePropertiesWritten
RETURN nodePropertiesWritten, COUNT { (a:Article WHERE a.vector <> a.before) } AS moved;

// Expect:
// | field | nearest |
// | music | 5 |
MATCH (new:Article {title: 'New'})
CALL kith.similar({nodeLabels: 'Article'}, {sourceNodes: [new], embeddingProperty: 'vector', topK: 5}) YIELD node
RETURN node.field AS field, count(*) AS nearest;
