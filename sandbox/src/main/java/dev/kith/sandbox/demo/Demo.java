package dev.kith.sandbox.demo;

import static java.util.stream.Collectors.toMap;

import dev.kith.sandbox.graph.Loader;
import dev.kith.sandbox.server.Server;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import org.neo4j.driver.Record;

/** The main job on one graph: embed it both ways, find roles and communities, and search the written vectors. */
public final class Demo {
    private static final int NEIGHBOURS = 5;

    private final Server server;
    private final Example example;
    private final Report report;
    private final ProgressBar progress;

    public Demo(Server server, Example example, PrintWriter out) {
        this.server = server;
        this.example = example;
        this.report = new Report(example, out);
        this.progress = new ProgressBar(server, out, Boolean.getBoolean("kith.terminal"));
    }

    public Findings run() {
        report.title();
        Loader.load(server, example.label(), example.graph());
        report.projection();

        Record communityVectors = write("embed", "{kind: 'community', writeProperty: 'communityVector'}");
        Record roleVectors = write("embed", "{kind: 'role', writeProperty: 'roleVector'}");
        Record roleSummary = write("roles", "{writeProperty: 'role'}");
        Record communitySummary = write("communities", "{writeProperty: 'community'}");

        Findings findings = new Findings(
                example,
                Grouping.ofRoles(roleSummary, groups("role", example.knownRoles())),
                Grouping.ofCommunities(communitySummary, groups("community", example.knownCommunities())));
        nameRoles(findings.roles());
        report.roles(findings.roles());
        report.communities(findings.communities());
        search("community", communityVectors);
        search("role", roleVectors);
        return findings;
    }

    /** A legend or a table reads better with names than with numbers. */
    private void nameRoles(Grouping roles) {
        Map<String, String> names =
                roles.groups().stream().collect(toMap(role -> String.valueOf(role.id()), Grouping.Group::name));
        server.query(
                "MATCH (n:%s) CALL (n) { SET n.roleName = n.role + ' ' + $names[toString(n.role)] } IN TRANSACTIONS"
                        .formatted(example.label()),
                Map.of("names", names));
    }

    private Record write(String job, String config) {
        String call = "CALL kith." + job + ".write($graph, " + config + ")";
        report.line(call);
        Map<String, Object> parameters = Map.of("graph", example.projection());
        long start = System.nanoTime();
        Record summary = progress.during(() -> server.query(call, parameters)).get(0);
        report.summary(summary, (System.nanoTime() - start) / 1e9);
        return summary;
    }

    private Groups groups(String property, String known) {
        String members = """
                MATCH (n:%s) WHERE n[$property] IS NOT NULL
                RETURN n[$property] AS group, n {.*, communityVector: null, roleVector: null} AS node
                ORDER BY COUNT { (n)--() } DESC, n.id""".formatted(example.label());
        return new Groups(server.query(members, Map.of("property", property)), known);
    }

    /** Indexes the vectors of one kind, and looks up those nearest to the best-connected node's. */
    private void search(String kind, Record summary) {
        String property = kind + "Vector";
        String index = example.label() + "_" + property;
        // Neo4j's default quantization is binary, which loses recall on these vectors.
        server.query("""
                CREATE VECTOR INDEX %s FOR (n:%s) ON n.%s
                OPTIONS {indexConfig: {
                  `vector.dimensions`: %s, `vector.similarity_function`: 'cosine', `vector.quantization.type`: 'scalar'}}""".formatted(
                        index,
                        example.label(),
                        property,
                        summary.get("embeddingDimension").asInt()));
        server.query("CALL db.awaitIndex($index, 3600)", Map.of("index", index));
        String nearest = """
                MATCH (source:%1$s) WHERE source[$property] IS NOT NULL
                WITH source ORDER BY COUNT { (source)--() } DESC, source.id LIMIT 1
                MATCH (node:%1$s) SEARCH node IN (VECTOR INDEX %2$s FOR source[$property] LIMIT 100) SCORE AS score
                FILTER node <> source
                RETURN source, node ORDER BY score DESC, node.id LIMIT $count""".formatted(example.label(), index);
        List<Record> rows = server.query(nearest, Map.of("property", property, "count", NEIGHBOURS));
        report.nearest(kind, index, rows);
    }
}
