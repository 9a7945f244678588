package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The methods features and concat, and maps within a configuration. */
class ConcatTest {
    private static final String STREAM =
            "CALL kith.embed.stream({}, %s) YIELD node, embedding RETURN embedding ORDER BY node.id";

    @BeforeEach
    void load() {
        Database.loadKarate();
        rows("MATCH (n) SET n.pair = [n.id * 1000, n.id % 2], n.small = n.id % 5 / 1000.0");
    }

    @Test
    void featuresAreThePropertiesAsTheyAre() {
        assertThat(vectors("{method: 'features', featureProperties: ['pair', 'id']}")[7])
                .containsExactly(7000, 1, 7);
    }

    @Test
    void eachBlockIsItsPartCentredAndGivenAnEqualShareOfTheVariance() {
        List<String> parts = List.of(
                "{method: 'features', featureProperties: 'small'}",
                "{kind: 'role', embeddingDimension: 8}",
                "{method: 'sgc', featureProperties: 'pair'}",
                "{METHOD: 'orbits'}");
        double[][] joined = vectors("{method: 'concat', parts: " + parts + "}");

        int offset = 0;
        for (String part : parts) {
            double[][] alone = vectors(part);
            double[] mean = IntStream.range(0, alone[0].length)
                    .mapToDouble(k -> Arrays.stream(alone)
                                    .mapToDouble(vector -> vector[k])
                                    .sum()
                            / 34)
                    .toArray();
            double squares = Arrays.stream(alone)
                    .flatMapToDouble(vector ->
                            IntStream.range(0, mean.length).mapToDouble(k -> Math.pow(vector[k] - mean[k], 2)))
                    .sum();
            for (int node = 0; node < 34; node++) {
                for (int k = 0; k < mean.length; k++) {
                    assertThat(joined[node][offset + k])
                            .isCloseTo(
                                    (alone[node][k] - mean[k]) / Math.sqrt(parts.size() * squares / 34), within(1e-5));
                }
            }
            offset += mean.length;
        }
        assertThat(joined[0]).hasSize(offset);
    }

    @Test
    void theSummarysConfigurationRunsAgain() {
        String config = "{method: 'concat', parts: ['orbits', {method: 'fastRP', embeddingDimension: 4.0}]}";
        Map<String, Object> summary = row("CALL kith.embed.stats({}, " + config + ")");

        assertThat(summary).containsEntry("kind", "other").containsEntry("embeddingDimension", 19L);
        assertThat(column(STREAM.formatted("$p0"), summary.get("configuration")))
                .isEqualTo(column(STREAM.formatted(config)));
    }

    @Test
    void aFaultInAPartIsNamed() {
        String call = "CALL kith.embed.write({}, {method: 'concat', writeProperty: 'pair', parts: %s})";
        assertRefused(call.formatted("[]"), "parts is empty");
        assertRefused(call.formatted("[3]"), "parts must be a map");
        assertRefused(call.formatted("[{method: 'fastRQ'}]"), "Did you mean 'fastRP'");
        assertRefused(call.formatted("[{method: 'sgc'}]"), "sgc needs featureProperties");
        assertRefused(call.formatted("[{randomSeed: 1}]"), "outer map");
        assertRefused(call.formatted("[{method: 'orbits', raw: true}]"), "raw has no effect");
        assertRefused(call.formatted("[{method: 'sgc', featureProperties: 'pair'}]"), "destroy its own input");
        assertRefused("CALL kith.embed.stats({}, {method: 'concat', parts: 'ctdne'})", "relationshipTimeProperty");
        assertRefused("CALL kith.embed.stats({}, {method: 'concat', kind: 'role'})", "neither kind");
    }

    private static double[][] vectors(String config) {
        return column(STREAM.formatted(config)).stream()
                .map(vector -> ((List<?>) vector)
                        .stream()
                                .mapToDouble(value -> ((Number) value).doubleValue())
                                .toArray())
                .toArray(double[][]::new);
    }
}
