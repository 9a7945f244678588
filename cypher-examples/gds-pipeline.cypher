// Kith's role vectors in GDS: nearest neighbours, k-means and a classification pipeline.
// This story needs the Graph Data Science plugin beside Kith.

// Twelve offices that share no link. In each, a head has five to seven leads, and a lead has three to five clerks.
// Jobs are known in nine offices. A community embedding could not carry them over to the other three.
UNWIND range(0, 11) AS office
CREATE (head:Staff {id: 100 * office, office: office, job: 'head', jobId: 0})
FOREACH (team IN range(1, 5 + office % 3) |
  CREATE (lead:Staff {id: head.id + 10 * team, office: office, job: 'lead', jobId: 1})-[:REPORTS_TO]->(head)
  FOREACH (desk IN range(1, 3 + (office + team) % 3) |
    CREATE (:Staff {id: lead.id + desk, office: office, job: 'clerk', jobId: 2})-[:REPORTS_TO]->(lead)));

// GDS numbers nodes as the rows arrive, and its seeded results depend on that order.
MATCH (person:Staff)-[:REPORTS_TO]->(other)
WITH person, other ORDER BY person.id
RETURN gds.graph.project('offices', person, other, {
  sourceNodeLabels: CASE WHEN person.office < 9 THEN 'KnownJob' ELSE 'UnknownJob' END,
  targetNodeLabels: CASE WHEN other.office < 9 THEN 'KnownJob' ELSE 'UnknownJob' END,
  sourceNodeProperties: person {.jobId},
  targetNodeProperties: other {.jobId}
}).nodeCount AS nodeCount;

// Kith reads GDS's graph and adds its result there. Nothing is written to the database.
// Expect:
// | nodeCount | embeddingDimension |
// | 372 | 32 |
CALL kith.embed.mutate({gdsGraph: 'offices'}, {kind: 'role', embeddingDimension: 32, mutateProperty: 'roleVector'})
YIELD nodeCount, embeddingDimension
RETURN nodeCount, embeddingDimension;

// Everyone's nearest neighbour has the same job.
// Expect:
// | share |
// | 1.0 |
CALL gds.knn.stream('offices', {nodeProperties: 'roleVector', topK: 5, randomSeed: 1, concurrency: 1})
YIELD node1, node2, similarity
WITH node1, node2 ORDER BY similarity DESC
WITH gds.util.asNode(node1) AS person, gds.util.asNode(collect(node2)[0]) AS nearest
RETURN avg(CASE WHEN person.job = nearest.job THEN 1 ELSE 0 END) AS share;

// The vectors also tell small teams from large ones, so ask for more clusters than jobs. None of them mixes jobs.
// Expect:
// | jobs | people |
// | [clerk] | 288 |
// | [lead] | 72 |
// | [head] | 12 |
CALL gds.kmeans.stream('offices',
  {nodeProperty: 'roleVector', k: 8, initialSampler: 'kmeans++', numberOfRestarts: 10, randomSeed: 1, concurrency: 1})
YIELD nodeId, communityId
WITH communityId, collect(DISTINCT gds.util.asNode(nodeId).job) AS jobs, count(*) AS people
RETURN jobs, sum(people) AS people ORDER BY people DESC;

// A pipeline learns the jobs from the nine offices.
CALL gds.beta.pipeline.nodeClassification.create('jobPipeline') YIELD name RETURN name;
CALL gds.beta.pipeline.nodeClassification.selectFeatures('jobPipeline', 'roleVector') YIELD name RETURN name;
CALL gds.beta.pipeline.nodeClassification.addLogisticRegression('jobPipeline', {learningRate: 0.1})
YIELD name RETURN name;
CALL gds.beta.pipeline.nodeClassification.train('offices', {
  pipeline: 'jobPipeline', modelName: 'jobModel', targetNodeLabels: ['KnownJob'], targetProperty: 'jobId',
  metrics: ['ACCURACY'], randomSeed: 1, concurrency: 1
}) YIELD modelInfo
RETURN modelInfo.metrics.ACCURACY.test AS accuracy;

// It predicts every job in the other three offices.
// Expect:
// | job | people | correct |
// | clerk | 72 | 72 |
// | head | 3 | 3 |
// | lead | 18 | 18 |
CALL gds.beta.pipeline.nodeClassification.predict.stream('offices',
  {modelName: 'jobModel', targetNodeLabels: ['UnknownJob']})
YIELD nodeId, predictedClass
WITH gds.util.asNode(nodeId) AS person, predictedClass
RETURN person.job AS job, count(*) AS people, count(CASE WHEN predictedClass = person.jobId THEN 1 END) AS correct
ORDER BY job;

CALL gds.model.drop('jobModel') YIELD modelName RETURN modelName;
CALL gds.pipeline.drop('jobPipeline') YIELD pipelineName RETURN pipelineName;
CALL gds.graph.drop('offices') YIELD graphName RETURN graphName;
MATCH (person:Staff) DETACH DELETE person;
