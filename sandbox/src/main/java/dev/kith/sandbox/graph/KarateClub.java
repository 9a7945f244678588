package dev.kith.sandbox.graph;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/**
 * The 34 members and 78 ties of W. W. Zachary, "An information flow model for conflict and fission in small groups"
 * (1977). A member's {@code label} says whose club they joined after the split: the instructor's or the officer's.
 */
public final class KarateClub {
    private KarateClub() {}

    public static Graph graph() throws IOException {
        return CsvGraph.of(table("karate-nodes.csv"), table("karate-edges.csv"));
    }

    private static CsvTable table(String resource) throws IOException {
        try (InputStream in = Objects.requireNonNull(KarateClub.class.getResourceAsStream(resource), resource)) {
            return CsvTable.read(resource, in);
        }
    }
}
