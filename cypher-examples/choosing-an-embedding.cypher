// Which embedding does a label need? Ten clubs each have an organiser, six regulars and five guests.
UNWIND range(0, 119) AS id
CREATE (:Player {id: id, club: id / 12,
  standing: CASE WHEN id % 12 = 0 THEN 'organiser' WHEN id % 12 < 7 THEN 'regular' ELSE 'guest' END});

MATCH (a:Player), (b:Player)
WHERE a.id < b.id AND (a.club = b.club AND (a.standing = 'organiser' OR b.standing = 'regular')
   OR a.standing = 'organiser' = b.standing)
CREATE (a)-[:PLAYED]->(b);

// Neighbours share a club, but not a standing. The first row of kith.recommend is the best.
// Expect:
// | label | kind | score |
// | club | community | 1.0 |
// | standing | role | 1.0 |
UNWIND ['club', 'standing'] AS label
CALL (label) {
  CALL kith.recommend({nodeLabels: 'Player'}, {labelProperty: label}) YIELD kind, score
  RETURN kind, score LIMIT 1
}
RETURN label, kind, round(score, 1) AS score;

// Its configuration runs as it stands.
CALL kith.recommend({nodeLabels: 'Player'}, {labelProperty: 'standing'}) YIELD configuration
WITH configuration LIMIT 1
CALL kith.embed.write({nodeLabels: 'Player'}, configuration {.*, writeProperty: 'vector'}) YIELD method
RETURN method;

// Anyone who finds that property later can ask what it holds.
// Expect:
// | verdict |
// | role |
CALL kith.diagnose({nodeLabels: 'Player'}, {embeddingProperty: 'vector'}) YIELD verdict
RETURN verdict;
