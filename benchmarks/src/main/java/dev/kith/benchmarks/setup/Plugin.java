package dev.kith.benchmarks.setup;

/** The two contenders. Each has its own catalog, so both may keep a graph under the same name. */
public enum Plugin {
    GDS,
    KITH;

    /** The query that keeps a dataset as a named, undirected graph, with these node properties (a Cypher list). */
    public String project(String name, Dataset dataset, String nodeProperties) {
        return switch (this) {
            case GDS ->
                "CALL gds.graph.project('%s', '%s', {LINK: {orientation: 'UNDIRECTED'}}, {nodeProperties: %s, readConcurrency: 2})"
                        .formatted(name, dataset.label(), nodeProperties);
            case KITH ->
                "CALL kith.graph.project('%s', {nodeLabels: '%s', relationshipTypes: 'LINK', nodeProperties: %s, concurrency: 2})"
                        .formatted(name, dataset.label(), nodeProperties);
        };
    }

    public String project(String name, Dataset dataset) {
        return project(name, dataset, "[]");
    }

    /** At GDS's defaults, from the property {@code words}, as the model {@code sage}. */
    public static String trainGdsGraphSage(String graph) {
        return "CALL gds.beta.graphSage.train('%s', {modelName: 'sage', featureProperties: ['words'], randomSeed: 42, concurrency: 2})"
                .formatted(graph);
    }

    public String drop(String name) {
        return "CALL " + prefix() + ".graph.drop('" + name + "', true)";
    }

    /** The first part of its procedures' names. */
    public String prefix() {
        return this == GDS ? "gds" : "kith";
    }
}
