package dev.kith.neo4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.kith.testing.EmbeddedNeo4j;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.Value;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.exceptions.TransientException;
import org.neo4j.driver.types.Node;
import org.neo4j.driver.types.Relationship;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.TransientTransactionFailureException;
import org.neo4j.graphdb.event.TransactionData;
import org.neo4j.graphdb.event.TransactionEventListenerAdapter;

/** What a driver receives, and so what Browser and cypher-shell show. */
class BoltClientTest {
    private static EmbeddedNeo4j neo4j;
    private static Driver driver;

    @BeforeAll
    static void startServer() {
        neo4j = EmbeddedNeo4j.startWithBolt("bolt", false);
        driver = GraphDatabase.driver(neo4j.getBoltUri());
    }

    @AfterAll
    static void stopServer() {
        driver.close();
        neo4j.close();
    }

    @BeforeEach
    void deleteNodes() {
        neo4j.getDatabase().executeTransactionally("MATCH (n) DETACH DELETE n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        CALL kith.embed.stream({}, {kind: '100%s'})                      | kind must be one of 'community', 'role', but is '100%s'.
        CALL kith.roles.verify({}, {})                                   | equivalence is required
        CALL kith.evaluate.linkPrediction({}, {embeddingProperty: 'v'})  | Stored vectors have seen the links
        CALL kith.evaluate.linkPrediction({}, {embeddingProperty: 1})    | embeddingProperty must be a name
        RETURN kith.graph.project('g', 1)                                | The source of a Cypher projection must be a node
        """)
    void anErrorHasNoClassNameInEitherForm(String query, String expectedStart) {
        Neo4jException error = catchThrowableOfType(
                Neo4jException.class, () -> driver.executableQuery(query).execute());

        assertThat(error.code()).isEqualTo("Neo.ClientError.Procedure.ProcedureCallFailed");
        assertThat(error.getMessage()).startsWith(expectedStart);
        Neo4jException cause = error.gqlCause().orElseThrow();
        assertThat(cause.statusDescription()).isEqualTo("error: procedure exception - " + error.getMessage());
        assertThat(cause.gqlCause()).isEmpty();
        assertThat(error.statusDescription() + cause.getMessage()).doesNotContain("dev.kith", "Exception", "Refusal");
    }

    @Test
    void aTransientFailureOfABatchStaysRetryable() {
        neo4j.getDatabase().executeTransactionally("CREATE ()-[:R]->()");
        AtomicBoolean hasFailed = new AtomicBoolean();
        TransactionEventListenerAdapter<Object> failOnce = new TransactionEventListenerAdapter<>() {
            @Override
            public Object beforeCommit(TransactionData data, Transaction transaction, GraphDatabaseService database) {
                if (!hasFailed.getAndSet(true)) {
                    throw TransientTransactionFailureException.outdatedRead();
                }
                return null;
            }
        };
        String write = "CALL kith.communities.write({}, {writeProperty: 'c', commit: 'batches'})";
        DatabaseManagementService service = neo4j.resolve(DatabaseManagementService.class);
        service.registerTransactionEventListener("bolt", failOnce);
        try (Session session = driver.session()) {
            assertThatThrownBy(() -> session.run(write).consume())
                    .isInstanceOf(TransientException.class)
                    .hasMessageStartingWith("The write stopped after 0 of 2 nodes");
            assertThat(session.run(write).single().get("nodePropertiesWritten").asInt())
                    .isEqualTo(2);
        } finally {
            service.unregisterTransactionEventListener("bolt", failOnce);
        }
    }

    @Test
    void aSummaryGraphArrivesWholeInAReadTransaction() {
        try (Session session = driver.session()) {
            session.run(
                            "CREATE (a {job: 'lead'}) FOREACH (i IN range(1, 5) | CREATE (a)-[:LEADS {hours: 2}]->({job: 'staff'}))")
                    .consume();

            Record row = session.executeRead(transaction -> transaction
                    .run(
                            "CALL kith.roles.graph({orientation: 'NATURAL', relationshipWeightProperty: 'hours'}, {roleProperty: 'job'})")
                    .single());

            List<Node> nodes = row.get("nodes").asList(Value::asNode);
            assertThat(nodes)
                    .extracting(Node::asMap)
                    .isEqualTo(row.get("groups").asList(Value::asMap));
            assertThat(nodes).extracting(Node::elementId).doesNotHaveDuplicates();
            assertThat(nodes.get(0).labels()).containsExactly("Role");
            assertThat(nodes.get(0).asMap())
                    .containsEntry("role", "staff")
                    .containsEntry("size", 5L)
                    .containsKeys("name", "reason");
            assertThat(row.get("relationships").size()).isOne();
            Relationship link = row.get("relationships").get(0).asRelationship();
            assertThat(link.type()).isEqualTo("LINKED");
            assertThat(link.startNodeElementId()).isEqualTo(nodes.get(1).elementId());
            assertThat(link.endNodeElementId()).isEqualTo(nodes.get(0).elementId());
            assertThat(session.run(
                                    "CALL kith.roles.graph({}, {roleProperty: 'job'}) YIELD nodes, relationships RETURN [nodes[0].size, relationships[0].count]")
                            .single()
                            .get(0)
                            .asList())
                    .containsExactly(5L, 5L);
            assertThat(link.asMap()).containsEntry("count", 5L).containsEntry("weight", 10.0);
            assertThat(session.run("MATCH (n) RETURN count(n)").single().get(0).asInt())
                    .isEqualTo(6);
        }
    }
}
