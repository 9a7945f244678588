// Who changed their role, and when? Each week, six servers answer their own nine workstations.
UNWIND range(0, 59) AS id
CREATE (:Host {id: id, name: CASE id % 10 WHEN 0 THEN 'server ' ELSE 'workstation ' END + id});

UNWIND range(0, 5) AS week
MATCH (workstation:Host), (server:Host {id: workstation.id / 10 * 10}) WHERE workstation <> server
CREATE (workstation)-[:CONNECTS {on: date('2025-03-03') + duration({weeks: week})}]->(server);

// In the fifth week, one workstation scans half of the network.
MATCH (scanner:Host {id: 17}), (other:Host) WHERE other.id >= 30
CREATE (scanner)-[:CONNECTS {on: date('2025-04-02')}]->(other);

// Expect:
// | from | relationshipCount |
// | 2025-03-03 | 54 |
// | 2025-03-10 | 54 |
// | 2025-03-17 | 54 |
// | 2025-03-24 | 54 |
// | 2025-03-31 | 84 |
// | 2025-04-07 | 54 |
CALL kith.roles.dynamics({nodeLabels: 'Host', relationshipTimeProperty: 'on'}, {windowSize: duration('P1W')})
YIELD from, relationshipCount
RETURN from, relationshipCount;

// Expect:
// | name | from |
// | workstation 17 | 2025-03-31 |
CALL kith.roles.dynamics.stream({nodeLabels: 'Host', relationshipTimeProperty: 'on'},
  {windowSize: duration('P1W'), topK: 1})
YIELD node, from
RETURN node.name AS name, from;
