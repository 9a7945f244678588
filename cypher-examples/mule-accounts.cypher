// Finding money mules by their role. A mule collects from strangers and passes the money to one collector.
// 300 customers pay a few people near them in a ring.
UNWIND range(0, 299) AS id
CREATE (:Account {id: id});

MATCH (a:Account)
UNWIND [1, 2, 3 + a.id % 5] AS step
MATCH (b:Account {id: (a.id + step) % 300})
CREATE (a)-[:PAYS]->(b);

// Five mules, who share no victim and no collector. Each has as many partners as many a customer.
UNWIND range(0, 4) AS gang
CREATE (mule:Account {id: 1000 + gang})-[:PAYS]->(:Account {id: 2000 + gang})
WITH gang, mule
UNWIND range(0, 4 + gang % 2) AS i
MATCH (victim:Account {id: (gang * 11 + i * 53) % 300})
CREATE (victim)-[:PAYS]->(mule);

// One mule is known. The accounts with the most similar role are the other four.
// Expect:
// | id |
// | 1001 |
// | 1002 |
// | 1003 |
// | 1004 |
MATCH (known:Account {id: 1000})
CALL kith.similar({nodeLabels: 'Account'}, {sourceNodes: [known], kind: 'role', topK: 4}) YIELD node
RETURN node.id AS id ORDER BY id;

// A community embedding finds the known mule's own contacts, and no other mule.
// Expect:
// | mules |
// | 0 |
MATCH (known:Account {id: 1000})
CALL kith.similar({nodeLabels: 'Account'}, {sourceNodes: [known], kind: 'community', topK: 4}) YIELD node
RETURN count(CASE WHEN 1000 < node.id < 2000 THEN 1 END) AS mules;
