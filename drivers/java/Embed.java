// Streams a vector for each node, then shows what a mistake looks like.
import java.util.logging.Level;
import java.util.logging.Logger;
import org.neo4j.driver.AuthToken;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Record;
import org.neo4j.driver.Result;
import org.neo4j.driver.Session;
import org.neo4j.driver.Value;
import org.neo4j.driver.exceptions.ClientException;

final String EMBED = """
        CALL kith.embed.stream($graph, $config) YIELD node, embedding
        RETURN toString(coalesce(node.name, node.id, elementId(node))) AS name, embedding""";

final Logger driverLogger = Logger.getLogger("org.neo4j");

void main() {
    // At INFO, the driver logs its own start and end.
    driverLogger.setLevel(Level.WARNING);
    Map<String, String> env = System.getenv();
    AuthToken auth = env.containsKey("NEO4J_PASSWORD")
            ? AuthTokens.basic(env.getOrDefault("NEO4J_USERNAME", "neo4j"), env.get("NEO4J_PASSWORD"))
            : AuthTokens.none();

    try (Driver driver = GraphDatabase.driver(env.getOrDefault("NEO4J_URI", "bolt://127.0.0.1:7687"), auth);
            Session session = driver.session()) {
        embed(session, Map.of("method", "fastRP", "embeddingDimension", 4));
        try {
            embed(session, Map.of("method", "fastRP", "embeddingDimensions", 4));
        } catch (ClientException error) {
            IO.println(error.code() + ": " + error.getMessage());
        }
    }
}

void embed(Session session, Map<String, Object> config) {
    // An empty map is the whole database. Rows arrive in batches, so they need not all fit in memory.
    Result rows = session.run(EMBED, Map.of("graph", Map.of(), "config", config));
    long count = 0;
    while (rows.hasNext()) {
        Record row = rows.next();
        List<Double> vector = row.get("embedding").asList(Value::asDouble, null);
        if (++count <= 3) {
            IO.println(row.get("name").asString() + " " + vector);
        }
    }
    IO.println(count + " rows");
}
