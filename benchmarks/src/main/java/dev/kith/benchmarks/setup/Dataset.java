package dev.kith.benchmarks.setup;

import java.util.List;
import java.util.Locale;

/** The graphs of the tables. All can share one database, each under its own label. */
public enum Dataset implements StoredGraph {
    /** Generated, and present from the start in a server on the {@link Store#LARGE} store. */
    LARGE,
    /** Comes with the sandbox. */
    KARATE,
    BLOGCATALOG,
    CORA,
    PPI,
    GITHUB,
    DBLP,
    ACTOR,
    COLLEGEMSG,
    MUTAG,
    ARENAS_EMAIL,
    AIRPORTS_BRAZIL,
    AIRPORTS_USA;

    static final int NOISE_WIDTH = 16;

    /** Also the name of its folder in the data folder. */
    public String title() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The queries that turn its CSV columns into what methods read. */
    List<String> preparation() {
        return switch (this) {
            case CORA -> List.of(words(1433), "MATCH (n:Cora) SET n.seen = CASE n.id % 2 WHEN 0 THEN n.label END");
            case ACTOR -> List.of(words(932));
            case DBLP -> List.of("MATCH (n:Dblp) SET n:$(n.type)");
            default -> List.of();
        };
    }

    private String words(int count) {
        return """
                MATCH (n:%s) WITH n, toIntegerList(split(coalesce(toString(n.features), ''), ';')) AS present
                SET n.words = [word IN range(0, %d) | CASE WHEN word IN present THEN 1.0 ELSE 0.0 END]""".formatted(label(), count - 1);
    }

    List<String> randomProperties() {
        return List.of(
                "MATCH (n:%s) SET n.noise = [k IN range(1, %d) | sin(n.id * %2$d + k) * 1e5 %% 1]"
                        .formatted(label(), NOISE_WIDTH),
                "MATCH (a:%s)-[r]->(b) SET r.time = (a.id * 104729 + b.id) * 7919 %% 1000003".formatted(label()));
    }

    /** The query that takes properties off its nodes. */
    public String removing(String... properties) {
        return "MATCH (n:%s) CALL (n) { REMOVE n.%s } IN TRANSACTIONS OF 5000 ROWS"
                .formatted(label(), String.join(", n.", properties));
    }

    @Override
    public String label() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
}
