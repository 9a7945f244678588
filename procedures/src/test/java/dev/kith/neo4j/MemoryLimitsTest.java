package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.neo4j.call.Host;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.MemoryBudget;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;
import org.neo4j.kernel.impl.coreapi.InternalTransaction;

class MemoryLimitsTest {
    private static final int NODE_COUNT = 2000;

    @BeforeAll
    static void createRing() {
        Database.clear();
        rows("""
                UNWIND range(0, $p0 - 1) AS i CREATE (n {class: i % 2, v: [i % 7, i % 11 + 1]}) WITH collect(n) AS nodes
                UNWIND range(0, $p0 - 1) AS i WITH nodes[i] AS a, nodes[(i + 1) % $p0] AS b CREATE (a)-[:R]->(b)""", NODE_COUNT);
    }

    /** Otherwise the clauses after the call could fill the heap that the result occupies. */
    @Test
    void neo4jCountsTheResultOfAStreamUntilItCloses() {
        long resultBytes = 4L * NODE_COUNT * 4096;
        try (Transaction transaction = Database.service().beginTx()) {
            try (Result result = transaction.execute(
                    "CALL kith.embed.stream({}, {method: 'fastRP', embeddingDimension: 4096}) YIELD node RETURN node")) {
                result.next();
                assertThat(getTransactionBytes(transaction)).isGreaterThan(resultBytes);
            }
            assertThat(getTransactionBytes(transaction)).isLessThan(resultBytes / 4);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            embed.stats({}, {method: 'fastRP', embeddingDimension: 4096})                       | lower embeddingDimension,
            similar({}, {embeddingProperty: 'v', topK: 1000})                                   | lower topK,
            similar({}, {embedding: {method: 'fastRP', embeddingDimension: 4096}})              | lower embeddingDimension,
            evaluate.classification({}, {embeddingProperty: 'v', labelProperty: 'class', repeats: 100}) | lower repeats,
            """)
    void aRefusalNamesTheKeyThatCausedIt(String call, String expectedAdvice) {
        try (MemoryBudget.Reservation others = Host.get().memory.open()) {
            others.resize(Host.get().memory.available() - 3 * Bytes.MEBIBYTE);

            assertThatThrownBy(() -> rows("CALL kith." + call))
                    .hasMessageContainingAll("Not enough memory", expectedAdvice);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            100 | {method: 'concat', parts: [c]}    | limit of 8 levels
            100 | {method: 'concat', parts: c}      | limit of 8 levels
            100 | {method: 'concat', parts: [[c]]}  | limit of 8 levels
            9   | {method: 'concat', parts: [c]}    | limit of 8 levels
            6   | {method: 'concat', parts: [c, c]} | limit of 64 embeddings
            """)
    void nestedEmbeddingsAreRefusedPastTheLimits(int depth, String wrapper, String expectedLimit) {
        assertRefused(nest(depth, wrapper), expectedLimit);
    }

    @Test
    void nestedEmbeddingsRunAtTheLimit() {
        assertThat(value(nest(8, "{method: 'concat', parts: [c]}"))).isEqualTo(value(nest(0, "c")));
    }

    private static String nest(int depth, String wrapper) {
        return "WITH reduce(c = {method: 'degree'}, i IN range(1, " + depth + ") | " + wrapper
                + ") AS c CALL kith.embed.stats({}, c) YIELD embeddingDimension RETURN embeddingDimension";
    }

    private static long getTransactionBytes(Transaction transaction) {
        return ((InternalTransaction) transaction)
                .kernelTransaction()
                .memoryTracker()
                .estimatedHeapMemory();
    }
}
