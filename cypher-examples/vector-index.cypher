// Searching role vectors with Neo4j's vector index. Five hubs are linked, and each has its own small airports.
UNWIND [['ATL', 9], ['ORD', 8], ['DFW', 7], ['DEN', 6], ['LAX', 5]] AS hub
CREATE (h:Airfield {code: hub[0], hub: true})
FOREACH (i IN range(1, hub[1]) | CREATE (h)-[:FLIES_TO]->(:Airfield {code: hub[0] + '-' + i}));

MATCH (a:Airfield {hub: true}), (b:Airfield {hub: true}) WHERE a.code < b.code
CREATE (a)-[:FLIES_TO]->(b);

// Neo4j's default quantization, 'binary', would miss some of the nearest vectors.
CREATE VECTOR INDEX airfieldRoles IF NOT EXISTS FOR (a:Airfield) ON a.roleVector
OPTIONS {indexConfig: {`vector.dimensions`: 128, `vector.similarity_function`: 'cosine', `vector.quantization.type`: 'scalar'}};

// Kith would refuse vectors of another length here, which the index would silently leave out.
CALL kith.embed.write({nodeLabels: 'Airfield'}, {kind: 'role', writeProperty: 'roleVector'});

CALL db.awaitIndex('airfieldRoles');

// The airports most like a hub are the other hubs, and not its feeders.
// Expect:
// | code |
// | DEN |
// | DFW |
// | LAX |
// | ORD |
MATCH (atlanta:Airfield {code: 'ATL'})
MATCH (other:Airfield) SEARCH other IN (VECTOR INDEX airfieldRoles FOR atlanta.roleVector LIMIT 40) SCORE AS score
WHERE other <> atlanta
WITH other ORDER BY score DESC LIMIT 4
RETURN other.code AS code ORDER BY code;
