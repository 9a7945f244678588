package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.list;
import static dev.kith.neo4j.Database.maps;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.neo4j.call.Host;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RoleQuestionsTest {
    @BeforeEach
    void loadKarate() {
        Database.loadKarate();
    }

    @Test
    void whatAnEquivalenceFindsPassesItsOwnCheck() {
        rows("CALL kith.graph.project('g', {relationshipWeightProperty: 'weight', orientation: 'NATURAL'})");
        long available = Host.get().memory.available();
        rows("CALL kith.roles.verify('g', {equivalence: 'exact', roleProperty: 'id'})");
        rows("CALL kith.roles.graph('g', {roleProperty: 'id'})");
        assertThat(Host.get().memory.available()).isEqualTo(available);

        rows("MATCH (n) SET n.everyone = true");
        for (String name : List.of(
                "strongStructural", "structural", "automorphic", "exact", "regular", "featureEquivalence", "epsilon")) {
            rows("CALL kith.roles.mutate('g', {method: $p0, mutateProperty: $p0})", name);
            String verify = "CALL kith.roles.verify('g', {equivalence: $p0, roleProperty: $p1})";
            assertThat(row(verify, name, name)).containsEntry("holds", true).containsEntry("witness", List.of());
            Map<String, Object> broken = row(verify, name, "everyone");
            assertThat(broken).containsEntry("holds", false).containsEntry("role", true);
            assertThat(list(broken, "witness")).hasSize(2);
        }
    }

    @Test
    void valuesOfAnyTypeAreRolesAndEqualAsInCypher() {
        rows("MATCH (n) SET n.kind = [1, 1.0, '1', true, [1, 2], [1.0, 2.0], date('2020-01-01'), 1.5, null][n.id % 9]");

        assertThat(row("CALL kith.roles.verify({}, {equivalence: 'regular', roleProperty: 'kind'})"))
                .containsEntry("roleCount", 6L)
                .containsEntry("nodesSkipped", 3L);
        assertThat(roleCount("{}", "method: 'exact', seedProperty: 'id'")).isEqualTo(34L);
        assertThat(maps(row("CALL kith.roles.graph({}, {roleProperty: 'kind'})"), "groups"))
                .hasSize(6);
    }

    @Test
    void labelsAndTypesCountOnRequest() {
        Database.clear();
        rows(
                "CREATE (a:Hub), (a)-[:LIKES]->(:Leaf), (a)-[:LIKES]->(:Leaf:Red), (a)-[:HATES]->(:Leaf), (a)-[:LIKES]->(b:Leaf), (a)-[:LIKES]->(b)");
        for (String graph : List.of("{}", "{orientation: 'NATURAL'}", "{orientation: 'REVERSE'}")) {
            for (String method : List.of("method: 'structural'", "method: 'automorphic'", "method: 'exact'")) {
                assertThat(roleCount(graph, method)).isEqualTo(2L);
                assertThat(roleCount(graph, method + ", useLabels: true")).isEqualTo(3L);
                assertThat(roleCount(graph, method + ", useRelationshipTypes: true"))
                        .isEqualTo(3L);
                assertThat(roleCount(graph, method + ", useLabels: true, useRelationshipTypes: true"))
                        .isEqualTo(4L);
            }
        }
    }

    @Test
    void theRoleGraphAddsUpWhatCypherCounts() {
        rows("MATCH (n) SET n.kind = n.id % 3");
        for (String orientation : List.of("NATURAL", "UNDIRECTED")) {
            Map<String, Object> summary = row(
                    "CALL kith.roles.graph({orientation: $p0, relationshipWeightProperty: 'weight'}, {roleProperty: 'kind'})",
                    orientation);
            assertThat(maps(summary, "links")).isEqualTo(rows("""
                    MATCH (a)-[r]->(b)
                    WITH r, CASE WHEN $p0 = 'NATURAL' OR a.kind < b.kind THEN [a, b] ELSE [b, a] END AS ends
                    RETURN ends[0].kind AS source, ends[1].kind AS target, count(r) AS count, toFloat(sum(r.weight)) AS weight
                    ORDER BY source, target""", orientation));
        }
        Map<String, Object> limited = row("CALL kith.roles.graph({}, {roleProperty: 'kind', limit: 1})");
        assertThat(maps(limited, "groups")).singleElement().extracting("size").isEqualTo(12L);
        assertThat(list(limited, "warnings")).singleElement().asString().contains("1 largest of 3");
    }

    @Test
    void mistakesAreNamed() {
        assertRefused("CALL kith.roles.verify({}, {roleProperty: 'id'})", "equivalence is required", "'regular'");
        assertRefused("CALL kith.roles.verify({}, {roleProperty: 'id', equivalence: 'rolx'})", "must be one of");
        assertRefused(
                "CALL kith.roles.verify({}, {roleProperty: 'id', equivalence: 'structural', maxDepth: 2})",
                "no key 'maxDepth'");
        assertRefused("CALL kith.roles.graph({})", "roleProperty is required");
        assertRefused("CALL kith.roles.graph({}, {roleProperty: 'noSuchThing'})", "no property");
        assertRefused("CALL kith.roles.graph({}, {roleProperty: 'id', orientation: 'NATURAL'})", "in the projection");
    }

    private static Object roleCount(String graph, String keys) {
        return value("CALL kith.roles.stats(" + graph + ", {" + keys + "}) YIELD roleCount RETURN roleCount");
    }
}
