// What a role means, and how roles link to each other.
// Four core routers are fully linked. Each serves three switches, and each switch five hosts.
UNWIND range(1, 4) AS site
CREATE (router:Device {type: 'router', site: site})
FOREACH (i IN range(1, 3) |
  CREATE (router)-[:CABLE]->(switch:Device {type: 'switch'})
  FOREACH (j IN range(1, 5) | CREATE (switch)-[:CABLE]->(:Device {type: 'host'})));

MATCH (a:Device {type: 'router'}), (b:Device {type: 'router'}) WHERE a.site < b.site
CREATE (a)-[:CABLE]->(b);

// Routers and switches both have six cables, so the degree alone cannot tell them apart.
// Expect:
// | example | size | name | reason |
// | router | 4 | hub (clustering 0.2) | degree 6, 6 times the median; many triangles (clustering 0.2 against 0); core number 3, 3 times the median |
// | switch | 12 | hub (clustering 0) | degree 6, 6 times the median; neighbours' degree 1.8 against a median of 6; mostly linked to role 0, leaf |
// | host | 60 | leaf | degree 1, about the median; mostly linked to role 1, hub (clustering 0) |
CALL kith.roles.write({nodeLabels: 'Device'}, {writeProperty: 'role'}) YIELD roles
UNWIND roles AS role
RETURN role.examples[0].type AS example, role.size AS size, role.name AS name, role.reason AS reason
ORDER BY size;

// Browser draws this as a graph with one node for each role.
CALL kith.roles.graph({nodeLabels: 'Device'}, {roleProperty: 'role'});
