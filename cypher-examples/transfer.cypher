// Learning roles on one graph and applying them to another, through a model that is kept in the database.
// In the old network, each depot supplies a few shops and a pair of kiosks that also trade with each other.
UNWIND range(1, 6) AS region
CREATE (depot:OldSite {type: 'depot'})-[:SUPPLIES]->(:OldSite {type: 'kiosk'})
       -[:SUPPLIES]->(:OldSite {type: 'kiosk'})<-[:SUPPLIES]-(depot)
FOREACH (i IN range(1, 4 + region % 3) | CREATE (depot)-[:SUPPLIES]->(:OldSite {type: 'shop'}));

CALL kith.roles.train({nodeLabels: 'OldSite'}, {roleCount: 3}) YIELD model
CALL kith.roles.write({nodeLabels: 'OldSite'}, {model: model, writeProperty: 'role'}) YIELD roleCount
CREATE (:RoleModel {name: 'sites', text: model});

// The model is a string on a node, so it needs no catalog.
// Restart Neo4j here.

// A new network, which shares no node with the old one.
UNWIND range(1, 2) AS region
CREATE (depot:NewSite {type: 'depot'})-[:SUPPLIES]->(:NewSite {type: 'kiosk'})
       -[:SUPPLIES]->(:NewSite {type: 'kiosk'})<-[:SUPPLIES]-(depot)
FOREACH (i IN range(1, 6 + region) | CREATE (depot)-[:SUPPLIES]->(:NewSite {type: 'shop'}));

// Each new site gets the role id that its like had in the old network.
// Expect:
// | type | likeOld | sites |
// | depot | [depot] | 2 |
// | kiosk | [kiosk] | 4 |
// | shop | [shop] | 15 |
MATCH (model:RoleModel {name: 'sites'})
CALL kith.roles.stream({nodeLabels: 'NewSite'}, {model: model.text}) YIELD node, roleId
RETURN node.type AS type, COLLECT { MATCH (old:OldSite {role: roleId}) RETURN DISTINCT old.type } AS likeOld,
       count(*) AS sites
ORDER BY type;
