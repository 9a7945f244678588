package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.graphdb.Transaction;

/** A write changes no existing value unless it is told to. */
class ExistingValuesTest {
    private static final String FIX = "Choose another property, or pass overwrite: true.";

    @BeforeEach
    void createCompanies() {
        Database.clear();
        rows("""
                UNWIND range(0, 7) AS i
                CREATE (:Co {id: i, age: 30 + i, prices: [9.99, 19.99], text: [x IN range(1, 384) | toFloat(x * i) / 7],
                             own: [x IN range(1, 128) | 0.5], placeholder: []})""");
        rows("""
                MATCH (a:Co), (b:Co) WHERE b.id = a.id + 1 OR a.id = 0 AND b.id > 4
                CREATE (a)-[:R {w: 1 + a.id * 10}]->(b)""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            roles                     | writeProperty: 'age'                                | age
            communities               | writeProperty: 'age'                                | age
            embed                     | writeProperty: 'text'                               | text
            embed                     | writeProperty: 'own'                                | own
            embed                     | writeProperty: 'placeholder'                        | placeholder
            roles                     | writeProperty: 'role', membershipProperty: 'prices' | prices
            relationships.roles       | writeProperty: 'w'                                  | w
            relationships.communities | writeProperty: 'w'                                  | w
            """)
    void refusesToReplaceAValueWithoutOverwrite(String job, String keys, String property) {
        String call = "CALL kith." + job + ".write({nodeLabels: 'Co'}, {" + keys + ", %s})";
        String read = "MATCH (n)-[r]->() RETURN coalesce(n[$p0], r[$p0]) ORDER BY elementId(r)";
        List<Object> before = column(read, property);

        assertRefused(call.formatted("commit: 'caller'"), "'" + property + "'", FIX);
        assertRefused(call.formatted("commit: 'batches'"), "'" + property + "'", FIX);

        rows(call.formatted("overwrite: true"));
        assertThat(column(read, property)).isNotEqualTo(before);
    }

    /** Computing would end in another refusal, since the nodes have no relationships. */
    @ParameterizedTest
    @CsvSource({
        "embed, text, a list of floats of length 128",
        "embed, age, a list of floats",
        "roles, prices, an integer"
    })
    void refusesAnotherTypeOrWidthBeforeComputing(String job, String property, String expectedValue) {
        rows("MATCH ()-[r]->() DELETE r");

        assertRefused(
                "CALL kith." + job + ".write({}, {writeProperty: '" + property + "'})",
                "replace it with " + expectedValue,
                FIX);
    }

    @Test
    void refusesAListThatCannotBeMembershipsBeforeComputing() {
        rows("MATCH ()-[r]->() DELETE r");

        assertRefused(
                "CALL kith.roles.write({}, {writeProperty: 'role', membershipProperty: 'prices'})",
                "membership shares",
                FIX);
    }

    @ParameterizedTest
    @ValueSource(strings = {"caller", "batches"})
    void theSameCallFinishesAPartialWrite(String commit) {
        String call = "CALL kith.roles.write({}, {writeProperty: 'role', membershipProperty: 'shares', commit: $p0})";
        String read = "MATCH (n) RETURN [x IN [n.role] + n.shares | x * 1.0] ORDER BY n.id";
        rows(call, commit);
        List<Object> expected = column(read);
        rows("MATCH (n) WHERE n.id % 2 = 0 REMOVE n.role, n.shares");
        // A round trip through a driver turns floats into doubles.
        rows("MATCH (n {id: 1}) SET n.shares = [share IN n.shares | toFloat(share)]");

        assertThat(row(call, commit)).containsEntry("nodePropertiesWritten", 16L);

        assertThat(column(read)).isEqualTo(expected);
    }

    @Test
    void oneDifferingValueLeavesEveryOtherNodeUnwritten() {
        rows("MATCH (n {id: 7}) SET n.community = 99");

        assertRefused(
                "CALL kith.communities.write({}, {writeProperty: 'community', commit: 'batches'})", "holds 99", FIX);
    }

    /** The call's checks cannot see the value, which is committed once the write waits for the node's lock. */
    @Test
    void keepsAValueThatIsCommittedAfterTheChecks() {
        try (ExecutorService executor = Executors.newSingleThreadExecutor();
                Transaction other = Database.service().beginTx()) {
            other.execute("MATCH (n {id: 3}) SET n.late = 99");
            Future<?> write = executor.submit(() -> rows("CALL kith.communities.write({}, {writeProperty: 'late'})"));
            Database.waitUntil(() -> !rows("SHOW TRANSACTIONS WHERE status STARTS WITH 'Blocked'")
                    .isEmpty());
            other.commit();

            assertThatThrownBy(write::get).hasMessageContainingAll("holds 99", FIX);
        }
        assertThat(value("MATCH (n) RETURN collect(n.late)")).isEqualTo(List.of(99L));
    }
}
