// Matching the users of two systems that share no key, by who knows whom.
UNWIND range(1, 200) AS id
CREATE (:MailUser {id: id});

MATCH (a:MailUser), (b:MailUser)
WHERE a.id < b.id AND (a.id * 7919 + b.id * b.id * 31) % 997 < 4000 / (a.id + 40)
CREATE (a)-[:MAILS]->(b);

// The chat system has the same people in another order, and misses one contact in twenty.
// Its property truth serves only to check the answer.
MATCH (m:MailUser) WITH m ORDER BY m.id * 73 % 200
CREATE (:ChatUser {truth: m.id});

MATCH (a:MailUser)-[:MAILS]->(b) WHERE (a.id * 3 + b.id) % 20 > 0
MATCH (c:ChatUser {truth: a.id}), (d:ChatUser {truth: b.id})
CREATE (c)-[:CHATS]->(d);

// Expect:
// | matched | right |
// | 200 | 200 |
CALL kith.align({nodeLabels: 'MailUser'}, {nodeLabels: 'ChatUser'}) YIELD source, target
RETURN count(*) AS matched, count(CASE WHEN source.id = target.truth THEN 1 END) AS right;
