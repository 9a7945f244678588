// Streams a vector for each node, then shows what a mistake looks like.
import neo4j from 'neo4j-driver';

const EMBED = `
  CALL kith.embed.stream($graph, $config) YIELD node, embedding
  RETURN toString(coalesce(node.name, node.id, elementId(node))) AS name, embedding`;

async function embed(session, config) {
  // An empty map is the whole database. Rows arrive in batches, so they need not all fit in memory.
  let count = 0;
  for await (const row of session.run(EMBED, { graph: {}, config })) {
    if (++count <= 3) console.log(row.get('name'), JSON.stringify(row.get('embedding')));
  }
  console.log(`${count} rows`);
}

const { NEO4J_URI = 'bolt://127.0.0.1:7687', NEO4J_USERNAME = 'neo4j', NEO4J_PASSWORD } = process.env;
const auth = NEO4J_PASSWORD === undefined ? undefined : neo4j.auth.basic(NEO4J_USERNAME, NEO4J_PASSWORD);
const driver = neo4j.driver(NEO4J_URI, auth);
const session = driver.session();
try {
  // JavaScript sends 4 as a float. Kith takes it for an integer, so neo4j.int is not needed.
  await embed(session, { method: 'fastRP', embeddingDimension: 4 });
  await embed(session, { method: 'fastRP', embeddingDimensions: 4 }).catch((error) =>
    console.log(`${error.code}: ${error.message}`),
  );
} finally {
  await session.close();
  await driver.close();
}
