package dev.kith.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.Dataset;
import dev.kith.benchmarks.setup.Plugin;
import dev.kith.benchmarks.survey.Procedures;
import dev.kith.benchmarks.survey.Subject;
import dev.kith.sandbox.graph.KarateClub;
import dev.kith.sandbox.graph.Loader;
import dev.kith.sandbox.server.Installation;
import dev.kith.sandbox.server.Server;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.neo4j.driver.Record;

/** Both plugins in one server, each using what the other wrote. */
@ExtendWith(GdsServer.class)
class BesideGdsIT {
    private static Server server;

    @BeforeAll
    static void load(Server shared) throws IOException {
        server = shared;
        Loader.load(server, Dataset.KARATE.label(), KarateClub.graph());
    }

    @Test
    void gdsConfirmsTheModularityOfKithsCommunities() {
        Record kith = only(
                "CALL kith.communities.write({nodeLabels: 'Karate', nodeKeyProperty: 'id'}, {writeProperty: 'community'})");
        only(Plugin.GDS.project("communities", Dataset.KARATE, "['community']"));
        Record gds = only("CALL gds.modularity.stats('communities', {communityProperty: 'community'})");

        assertThat(kith.get("modularity").asDouble())
                .isGreaterThan(0.41)
                .isCloseTo(gds.get("modularity").asDouble(), within(1e-6));
    }

    @Test
    void kithClustersVectorsFromGdsUnderTheSameGraphName() {
        // GDS seeds a node's random vector from its store id, so the vectors derive from one-hot features alone.
        server.query("MATCH (n:Karate) SET n.oneHot = [id IN range(0, 33) | CASE id WHEN n.id THEN 1.0 ELSE 0.0 END]");
        only(Plugin.GDS.project("club", Dataset.KARATE, "['oneHot']"));
        only("""
                CALL gds.fastRP.write('club',
                  {embeddingDimension: 64, featureProperties: ['oneHot'], propertyRatio: 1.0, writeProperty: 'fromGds', randomSeed: 1})""");
        only(
                "CALL kith.graph.project('club', {nodeLabels: 'Karate', nodeKeyProperty: 'id', nodeProperties: 'fromGds'})");
        only(Plugin.GDS.drop("club"));

        Record leaders = only("""
                CALL kith.communities.stream('club', {method: 'kmeans', k: 2, embeddingProperty: 'fromGds'})
                YIELD node, communityId WHERE node.id IN [0, 33]
                RETURN count(DISTINCT communityId) AS communities""");

        assertThat(leaders.get("communities").asInt()).isEqualTo(2);
    }

    @Test
    void gdsReadsKithsVectors() {
        only("CALL kith.embed.write({nodeLabels: 'Karate'}, {kind: 'role', writeProperty: 'fromKith'})");
        only(Plugin.GDS.project("vectors", Dataset.KARATE, "['fromKith']"));

        Record twins = only("""
                CALL gds.kmeans.stream('vectors', {k: 3, nodeProperty: 'fromKith', randomSeed: 1})
                YIELD nodeId, communityId WHERE gds.util.asNode(nodeId).id IN [14, 15, 18, 20, 22]
                RETURN count(*) AS nodes, count(DISTINCT communityId) AS clusters""");

        assertThat(twins.get("nodes").asInt()).isEqualTo(5);
        assertThat(twins.get("clusters").asInt())
                .as("members with the same two friends")
                .isEqualTo(1);
    }

    @Test
    void gdsWritesAMutatedPropertyToTheDatabase() {
        only(Plugin.GDS.project("degrees", Dataset.KARATE));
        only("CALL gds.degree.mutate('degrees', {mutateProperty: 'degree'})");
        only("CALL gds.graph.nodeProperties.write('degrees', ['degree'])");

        assertThat(server.query("MATCH (n:Karate) WHERE n.degree = COUNT { (n)--() } RETURN n"))
                .hasSize(34);
    }

    @Test
    void theSurveyKnowsEveryProcedureAndMethod() {
        Procedures procedures = new Procedures(new Database(server, Installation.data()));
        int methods = server.query("CALL kith.methods()").size();

        assertThat(procedures.subjects(List.of()).stream().filter(subject -> subject.method() != null))
                .hasSize(methods);
        assertThat(procedures.subjects(List.of("roles:KMEANS", "plot")).stream().map(Subject::title))
                .containsExactly("roles `kmeans`", "`plot`");
    }

    private static Record only(String cypher) {
        return server.query(cypher).get(0);
    }
}
