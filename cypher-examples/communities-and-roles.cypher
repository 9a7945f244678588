// Communities against roles: one graph, two right answers.
// Six teams, each with a lead, four engineers who all work together, and two interns. The leads form a ring.
UNWIND range(0, 5) AS team
UNWIND ['lead', 'engineer', 'engineer', 'engineer', 'engineer', 'intern', 'intern'] AS job
CREATE (:Colleague {team: team, job: job});

MATCH (a:Colleague), (b:Colleague)
WHERE a.team = b.team AND (a.job = 'lead' AND a <> b OR a.job = 'engineer' = b.job AND elementId(a) < elementId(b))
   OR a.job = 'lead' = b.job AND b.team = (a.team + 1) % 6
CREATE (a)-[:WORKS_WITH]->(b);

// Neither call reads a property.
CALL kith.communities.write({nodeLabels: 'Colleague'}, {writeProperty: 'community'});
CALL kith.roles.write({nodeLabels: 'Colleague'}, {writeProperty: 'role'});

// A community is one team, with every job in it.
// Expect:
// | communities | teams | jobs |
// | 6 | 1 | 3 |
MATCH (c:Colleague)
WITH c.community AS community, count(DISTINCT c.team) AS teams, count(DISTINCT c.job) AS jobs
RETURN count(*) AS communities, teams, jobs;

// A role is one job, across every team.
// Expect:
// | roles | teams | jobs |
// | 3 | 6 | 1 |
MATCH (c:Colleague)
WITH c.role AS role, count(DISTINCT c.team) AS teams, count(DISTINCT c.job) AS jobs
RETURN count(*) AS roles, teams, jobs;
