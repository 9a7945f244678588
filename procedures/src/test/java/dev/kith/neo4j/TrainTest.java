package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainTest {
    private static final String WITH_MODEL = "MATCH (m:Model) CALL kith.";

    @BeforeEach
    void train() {
        Database.loadKarate();
        rows("MATCH (n:Member) SET n.age = n.id % 7, n.years = n.id % 7, n.pair = [1, 2]");
        rows("""
                CALL kith.roles.train({nodeLabels: 'Member'}, {roleCount: 3, featureProperties: 'age', randomSeed: 5})
                YIELD model CREATE (:Model {text: model})""");
    }

    @Test
    void aStoredModelAppliesInEveryModeWithItsOwnKeysAndSeed() {
        String stream = "roles.stream({nodeLabels: 'Member'}, %s) YIELD memberships RETURN memberships";
        assertThat(column(WITH_MODEL + stream.formatted("{model: m.text, featureProperties: 'years', randomSeed: 6}")))
                .isEqualTo(column(
                        WITH_MODEL + stream.formatted("{roleCount: 3, featureProperties: 'age', randomSeed: 5}")));
        rows("CALL kith.graph.project('g', {nodeLabels: 'Member'})");
        for (String call : new String[] {
            "stats('g', {model: m.text})",
            "mutate('g', {model: m.text, mutateProperty: 'role'})",
            "write('g', {model: m.text, writeProperty: 'role'})"
        }) {
            assertThat(Database.map(
                            row(WITH_MODEL + "roles." + call + " YIELD configuration RETURN *"), "configuration"))
                    .containsEntry("roleCount", 3L)
                    .containsEntry("randomSeed", 5L);
        }
        assertThat(row(WITH_MODEL + "roles.estimate('g', {model: m.text}) YIELD nodeCount RETURN nodeCount"))
                .containsEntry("nodeCount", 34L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            embed.stats  | model: m.text                            | is for kith.roles
            roles.stats  | model: m.text, method: 'kmeans'          | is one of rolx
            roles.stats  | model: m.text, roleCount: 4              | The model fixes it
            roles.stats  | model: m.text, featureProperties: 'pair' | Change featureProperties
            roles.stats  | model: left(m.text, 300)                 | cut short
            roles.stats  | model: m                                 | the text that train yields
            roles.train  | model: m.text                            | train makes a new model
            embed.train  | method: 'fastRP'                         | These do: gcn
            """)
    void aMistakeIsNamed(String procedure, String keys, String words) {
        assertRefused(
                WITH_MODEL + procedure + "({nodeLabels: 'Member'}, {" + keys + "}) YIELD kind RETURN kind", words);
    }

    @Test
    void aModelKeepsTheScaleOfItsTimes() {
        rows("MATCH (n:Member) SET n.joined = date('2020-01-01') + duration({days: n.id})");
        Object model = Database.value(
                "CALL kith.embed.train({nodeLabels: 'Member'}, {method: 'refex', maxDepth: 0, featureProperties: 'joined'}) YIELD model RETURN model");
        rows("MATCH (n:Member) SET n.joined = datetime('2020-01-01T00:00Z') + duration({days: 33 + n.id})");
        assertThat(column("""
                        CALL kith.embed.stream({nodeLabels: 'Member'}, {model: $p0}) YIELD node, embedding
                        WHERE node.id IN [0, 33] RETURN round(exp(embedding[3]) - 1, 3) ORDER BY node.id""", model)).containsExactly(1.0, 2.0);
        rows("MATCH (n:Member) SET n.joined = 1700000000000");
        assertRefused(
                "CALL kith.embed.stream({nodeLabels: 'Member'}, {model: '" + model + "'})",
                "'joined' holds numbers",
                "datetime({epochMillis: 1700000000000})");
    }
}
