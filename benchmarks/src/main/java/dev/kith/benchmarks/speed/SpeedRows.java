package dev.kith.benchmarks.speed;

import static dev.kith.benchmarks.setup.Dataset.BLOGCATALOG;
import static dev.kith.benchmarks.setup.Dataset.CORA;
import static dev.kith.benchmarks.setup.Dataset.KARATE;
import static dev.kith.benchmarks.setup.Dataset.LARGE;
import static dev.kith.benchmarks.setup.Plugin.GDS;
import static dev.kith.benchmarks.setup.Plugin.KITH;
import static dev.kith.benchmarks.speed.Work.timing;

import dev.kith.benchmarks.setup.Plugin;
import dev.kith.benchmarks.speed.Target.TimesFaster;
import dev.kith.benchmarks.speed.Target.UnderMillis;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The speed table as data. A new row is one entry; rows that write come last, as they change the store's layout. */
final class SpeedRows {
    private SpeedRows() {}

    static List<SpeedRow> all(Set<Plugin> plugins) {
        Work gdsFastRp = onLarge(GDS, "CALL gds.fastRP.stats('large', {embeddingDimension: 128, concurrency: 2})");
        // GDS has no stats mode for node2vec, so both sides of its rows mutate.
        Work gdsNode2vec = mutatingBlog(GDS, "CALL gds.node2vec.mutate('blog', {mutateProperty: 'v', concurrency: 2})")
                .warmedUpBy(
                        "CALL gds.node2vec.mutate('blog', {mutateProperty: 'v', walksPerNode: 1, walkLength: 20, concurrency: 2})");
        String[] sharedVectors = sharedVectors(plugins);
        Work gdsKmeans = timing("""
                        CALL gds.kmeans.stats('vectors', {k: 50, nodeProperty: 'shared', randomSeed: 42, concurrency: 2})
                        YIELD averageDistanceToCentroid RETURN averageDistanceToCentroid AS figure""").after(sharedVectors);

        return List.of(
                new SpeedRow(
                        "project",
                        "project large",
                        LARGE,
                        new TimesFaster(2, 2),
                        timing(GDS.project("timed", LARGE)).undoneBy(GDS.drop("timed")),
                        timing(KITH.project("timed", LARGE)).undoneBy(KITH.drop("timed"))),
                new SpeedRow(
                        "cypherProjection",
                        "Cypher projection of large",
                        LARGE,
                        new TimesFaster(1, 1),
                        projectingRows(GDS),
                        projectingRows(KITH)),
                new SpeedRow(
                        "node2vec",
                        "`node2vec` on blogcatalog",
                        BLOGCATALOG,
                        new TimesFaster(10, 4),
                        gdsNode2vec,
                        mutatingBlog(
                                KITH,
                                "CALL kith.embed.mutate('blog', {method: 'node2vec', mutateProperty: 'v', concurrency: 2})")),
                new SpeedRow(
                        "fastRP",
                        "`fastRP` on large, 128 dimensions",
                        LARGE,
                        new TimesFaster(3, 3),
                        gdsFastRp,
                        onLarge(
                                KITH,
                                "CALL kith.embed.stats('large', {method: 'fastRP', embeddingDimension: 128, concurrency: 2})")),
                new SpeedRow(
                        "stream",
                        "`fastRP` on large, streamed to the driver",
                        LARGE,
                        new TimesFaster(1, 1),
                        onLarge(GDS, "CALL gds.fastRP.stream('large', {embeddingDimension: 128, concurrency: 2})"),
                        onLarge(KITH, """
                                CALL kith.embed.stream('large', {method: 'fastRP', concurrency: 2})
                                YIELD node, embedding RETURN elementId(node), embedding""")),
                new SpeedRow(
                        "communityEmbedding",
                        "default community embedding on blogcatalog (GDS: node2vec)",
                        BLOGCATALOG,
                        new TimesFaster(60, 30),
                        gdsNode2vec,
                        mutatingBlog(KITH, "CALL kith.embed.mutate('blog', {mutateProperty: 'v', concurrency: 2})")),
                new SpeedRow(
                                "leiden",
                                "`leiden` on large, modularity within 0.5%",
                                LARGE,
                                new TimesFaster(3, 3),
                                onLarge(GDS, """
                                CALL gds.leiden.stats('large', {randomSeed: 42, concurrency: 2})
                                YIELD modularity RETURN modularity AS figure"""),
                                onLarge(KITH, """
                                CALL kith.communities.stats('large', {method: 'leiden', concurrency: 2})
                                YIELD modularity RETURN modularity AS figure"""))
                        .comparing(Figure.MODULARITY),
                new SpeedRow(
                                "labelPropagation",
                                "`labelPropagation` on large, modularity no worse",
                                LARGE,
                                new TimesFaster(3, 3),
                                onLarge(
                                                GDS,
                                                "CALL gds.labelPropagation.mutate('large', {mutateProperty: 'c', concurrency: 2})")
                                        .undoneBy(
                                                "CALL gds.modularity.stats('large', {communityProperty: 'c', concurrency: 1}) YIELD modularity RETURN modularity AS figure",
                                                "CALL gds.graph.nodeProperties.drop('large', ['c'])"),
                                onLarge(KITH, """
                                CALL kith.communities.stats('large', {method: 'labelPropagation', concurrency: 2})
                                YIELD modularity RETURN modularity AS figure"""))
                        .comparing(Figure.MODULARITY_IN_FULL),
                new SpeedRow(
                        "graphSage",
                        "`graphSage` on cora, trained and applied",
                        CORA,
                        new TimesFaster(3, 3),
                        timing(
                                        Plugin.trainGdsGraphSage("words"),
                                        "CALL gds.beta.graphSage.mutate('words', {modelName: 'sage', mutateProperty: 'v', concurrency: 2})")
                                .after(GDS.project("words", CORA, "['words']"))
                                .undoneBy(
                                        "CALL gds.model.drop('sage')",
                                        "CALL gds.graph.nodeProperties.drop('words', ['v'])"),
                        timing(
                                        "CALL kith.embed.stats('words', {method: 'graphSage', featureProperties: 'words', concurrency: 2})")
                                .after(KITH.project("words", CORA, "['words']"))),
                new SpeedRow(
                        "orbits",
                        "all 15 `orbits` on large (GDS: triangles alone)",
                        LARGE,
                        new TimesFaster(1, 1),
                        onLarge(GDS, "CALL gds.triangleCount.stats('large', {concurrency: 2})"),
                        onLarge(KITH, "CALL kith.embed.stats('large', {method: 'orbits', concurrency: 2})")),
                new SpeedRow(
                        "roleEmbedding",
                        "default role embedding on large (GDS: fastRP)",
                        LARGE,
                        new TimesFaster(1, 1),
                        gdsFastRp,
                        onLarge(KITH, "CALL kith.embed.stats('large', {kind: 'role', concurrency: 2})")),
                new SpeedRow(
                        "karate",
                        "`fastRP` on karate by projection map, beside large",
                        KARATE,
                        new UnderMillis(50),
                        timing(
                                "CALL kith.embed.stats({nodeLabels: 'Karate', concurrency: 2}, {method: 'fastRP', embeddingDimension: 128, concurrency: 2})")),
                new SpeedRow(
                                "kmeans",
                                "`kmeans` on large, k = 50, cost no worse",
                                LARGE,
                                new TimesFaster(4, 2),
                                gdsKmeans,
                                timing("""
                                CALL kith.communities.stats('vectors', {method: 'kmeans', k: 50, embeddingProperty: 'shared', concurrency: 2})
                                YIELD statistics RETURN statistics.averageDistanceToCentroid AS figure""").after(sharedVectors))
                        .comparing(Figure.COST),
                new SpeedRow(
                        "roles",
                        "default `roles` on large (GDS: kmeans)",
                        LARGE,
                        new TimesFaster(1, 1),
                        gdsKmeans,
                        onLarge(KITH, "CALL kith.roles.stats('large', {concurrency: 2})")),
                new SpeedRow(
                        "write",
                        "write 500,000 × 128 floats",
                        LARGE,
                        new TimesFaster(1.5, 1.5),
                        timing("CALL gds.graph.nodeProperties.write('large', ['v'], ['*'], {writeConcurrency: 2})")
                                .after(
                                        GDS.project("large", LARGE),
                                        "CALL gds.fastRP.mutate('large', {embeddingDimension: 128, mutateProperty: 'v', concurrency: 2})")
                                .undoneBy(LARGE.removing("v")),
                        timing("CALL kith.graph.nodeProperties.write('large', ['v'], {concurrency: 2})")
                                .after(
                                        KITH.project("large", LARGE),
                                        "CALL kith.embed.mutate('large', {method: 'fastRP', embeddingDimension: 128, mutateProperty: 'v', concurrency: 2})")
                                .undoneBy(LARGE.removing("v"))),
                new SpeedRow(
                        "pipeline",
                        "project + `fastRP` + write on large",
                        LARGE,
                        new TimesFaster(2, 2),
                        timing(GDS.project("timed", LARGE), gdsWriteFastRp("timed", "v"))
                                .undoneBy(GDS.drop("timed"), LARGE.removing("v")),
                        timing(kithWriteFastRp("v")).undoneBy(LARGE.removing("v"))));
    }

    private static Work onLarge(Plugin plugin, String query) {
        return timing(query).after(plugin.project("large", LARGE));
    }

    /** The same query for both, but for the function's prefix. */
    private static Work projectingRows(Plugin plugin) {
        return timing("""
                MATCH (a:Large)-[:LINK]->(b)
                WITH %s.graph.project('timed', a, b, {}, {undirectedRelationshipTypes: ['*'], readConcurrency: 2}) AS g
                RETURN g.nodeCount""".formatted(plugin.prefix())).undoneBy(plugin.drop("timed"));
    }

    private static Work mutatingBlog(Plugin plugin, String query) {
        return timing(query)
                .after(plugin.project("blog", BLOGCATALOG))
                .undoneBy("CALL " + plugin.prefix() + ".graph.nodeProperties.drop('blog', ['v'])");
    }

    /** Gives each plugin a graph with the same embedding, which passes through the store and is then removed. */
    private static String[] sharedVectors(Set<Plugin> plugins) {
        List<String> queries = new ArrayList<>(
                plugins.contains(GDS)
                        ? List.of(GDS.project("large", LARGE), gdsWriteFastRp("large", "shared"))
                        : List.of(kithWriteFastRp("shared")));
        plugins.forEach(plugin -> queries.add(plugin.project("vectors", LARGE, "['shared']")));
        queries.add(LARGE.removing("shared"));
        return queries.toArray(String[]::new);
    }

    private static String gdsWriteFastRp(String graph, String property) {
        return "CALL gds.fastRP.write('%s', {embeddingDimension: 128, writeProperty: '%s', randomSeed: 42, concurrency: 2, writeConcurrency: 2})"
                .formatted(graph, property);
    }

    private static String kithWriteFastRp(String property) {
        return """
                CALL kith.embed.write({nodeLabels: 'Large', relationshipTypes: 'LINK', concurrency: 2},
                    {method: 'fastRP', embeddingDimension: 128, writeProperty: '%s', concurrency: 2})""".formatted(property);
    }
}
