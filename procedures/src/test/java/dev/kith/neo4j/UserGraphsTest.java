package dev.kith.neo4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.neo4j.call.Host;
import dev.kith.testing.EmbeddedNeo4j;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Record;

/** Named graphs follow a user's identity, not their name. */
class UserGraphsTest {
    private static final String PASSWORD = "only for this test";
    private static final String STREAM =
            "CALL kith.graph.nodeProperties.stream('g', 'secret') YIELD value RETURN value";

    /** Other tests keep graphs in other databases of this JVM. */
    private static final String LIST_ALL =
            "CALL kith.admin.graph.list() YIELD database, username, graphName, bytes WHERE database = 'users' RETURN *";

    private static EmbeddedNeo4j neo4j;
    private long availableBytes;

    @BeforeAll
    static void startServer() {
        neo4j = EmbeddedNeo4j.startWithBolt("users", true);
        neo4j.getDatabase().executeTransactionally("CREATE ({secret: 1})-[:R]->({secret: 2})");
        createUser("operator");
    }

    @AfterAll
    static void stopServer() {
        neo4j.close();
    }

    @BeforeEach
    void projectAsAlice() {
        availableBytes = Host.get().memory.available();
        createUser("alice");
        runAs("alice", "CALL kith.graph.project('g', {nodeProperties: 'secret'})");
    }

    @AfterEach
    void dropUsers() {
        administer("DROP USER alice IF EXISTS");
        administer("DROP USER bob IF EXISTS");
        assertThat(runAs("operator", LIST_ALL)).isEmpty();
        assertThat(Host.get().memory.available()).isEqualTo(availableBytes);
    }

    @Test
    void aNewUserOfTheSameNameHasNoGraphs() {
        administer("DROP USER alice");
        createUser("alice");

        assertThatThrownBy(() -> runAs("alice", STREAM)).hasMessageContaining("no graph named 'g'");
    }

    @Test
    void aConnectionOfADroppedUserDoesNotReachTheGraphsOfItsSuccessor() {
        try (Driver oldConnection = connectAs("alice")) {
            oldConnection.executableQuery("RETURN 1").execute();
            administer("DROP USER alice");
            createUser("alice");
            runAs("alice", "CALL kith.graph.project('g', {nodeProperties: 'secret'})");
            assertThat(runAs("operator", LIST_ALL)).hasSize(1);

            assertThatThrownBy(() -> oldConnection.executableQuery(STREAM).execute())
                    .hasMessageContaining("no graph named 'g'");
        }
    }

    @Test
    void graphsFollowARenamedUser() {
        administer("RENAME USER alice TO bob");
        createUser("carol");
        administer("RENAME USER carol TO alice");

        assertThat(runAs("bob", STREAM)).hasSize(2);
        assertThat(runAs("alice", "CALL kith.graph.list()")).isEmpty();
        assertThat(runAs("operator", LIST_ALL))
                .extracting(row -> row.get("username").asString())
                .containsExactly("bob");
    }

    @Test
    void droppingAUserFreesTheirGraphsWithoutAnotherCall() {
        assertThat(Host.get().memory.available()).isLessThan(availableBytes);

        administer("DROP USER alice");

        Database.waitUntil(() -> Host.get().memory.available() == availableBytes);
    }

    @Test
    void anAdministratorListsAndDropsTheGraphOfAnyUser() {
        assertThat(runAs("operator", "CALL kith.graph.list()")).isEmpty();
        assertThat(runAs("operator", LIST_ALL).getFirst().asMap())
                .containsEntry("database", "users")
                .containsEntry("username", "alice")
                .containsEntry("graphName", "g")
                .containsEntry("bytes", availableBytes - Host.get().memory.available());
        assertThatThrownBy(() -> runAs("operator", "CALL kith.admin.graph.drop('g', 'operator')"))
                .hasMessageStartingWith("The user 'operator' has no graph named 'g' in the database 'users'");

        runAs("operator", "CALL kith.admin.graph.drop('g', 'alice')");

        assertThat(runAs("alice", "CALL kith.graph.list()")).isEmpty();
        assertThat(Host.get().memory.available()).isEqualTo(availableBytes);
        assertThat(runAs(
                        "operator",
                        "SHOW PROCEDURES YIELD name, admin WHERE name STARTS WITH 'kith.admin.' RETURN admin"))
                .extracting(row -> row.get(0).asBoolean())
                .containsExactly(true, true);
    }

    private static void createUser(String name) {
        administer("CREATE USER " + name + " SET PASSWORD '" + PASSWORD + "' CHANGE NOT REQUIRED");
    }

    private static void administer(String command) {
        neo4j.getSystemDatabase().executeTransactionally(command);
    }

    private static Driver connectAs(String username) {
        return GraphDatabase.driver(neo4j.getBoltUri(), AuthTokens.basic(username, PASSWORD));
    }

    private static List<Record> runAs(String username, String query) {
        try (Driver driver = connectAs(username)) {
            return driver.executableQuery(query).execute().records();
        }
    }
}
