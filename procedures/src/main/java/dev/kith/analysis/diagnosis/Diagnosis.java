package dev.kith.analysis.diagnosis;

import dev.kith.analysis.diagnosis.Trial.Marks;
import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.Frame;
import dev.kith.linalg.Vectors;
import dev.kith.method.Size;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Measures the two meanings of nearness in an embedding (Rossi et al., TKDD 2020), each with the other held fixed: for
 * communities, a neighbour competes with far nodes of its own structure; for roles, only far nodes compete. Without
 * that, hubs that link to each other would make a role embedding look like one of communities. Time O(n) and a fixed
 * sample.
 *
 * <p>A score is 0 by chance and 1 at best. It is the highest under cosine, Euclidean distance, and cosine on
 * standardized columns, so that a block of small values beside one of large values is still seen.
 */
public record Diagnosis(Scores asStored, Scores best, int nodesSampled) {
    private static final double THRESHOLD = 0.5;
    private static final int FEWEST_NODES = 8;
    private static final int FEW_NODES = 30;

    /** What nearness means. */
    public enum Verdict {
        COMMUNITY,
        ROLE,
        MIXED,
        NEITHER
    }

    /** Each from 0 to 1. */
    public record Scores(double community, double role) {
        Scores max(Scores other) {
            return new Scores(Math.max(community, other.community), Math.max(role, other.role));
        }

        public Verdict verdict() {
            if (community >= THRESHOLD) {
                return role >= THRESHOLD ? Verdict.MIXED : Verdict.COMMUNITY;
            }
            return role >= THRESHOLD ? Verdict.ROLE : Verdict.NEITHER;
        }
    }

    public static long bytes(Size size, int width) {
        long members = Math.min(size.nodes(), Panel.MAX_SIZE);
        return size.undirectedCopyBytes()
                + 24 * size.nodes()
                + Bytes.matrix(Math.min(members, Panel.ANCHORS), 2 * members + 64)
                + 2 * Bytes.matrix(members, width)
                + size.threads() * Bytes.matrix(Dense.BLOCK, members + width);
    }

    public static Diagnosis of(Graph given, float[] @Nullable [] vectors, Job job) {
        Graph graph = given.undirected(job);
        job.phase("sampling");
        Panel panel = new Panel(graph, usable(graph, vectors, job), job);
        float[][] shapes = Shapes.of(panel, graph, job);
        Trial[] trials = new Trial[panel.anchorCount()];
        job.forEachPart(
                trials.length, (worker, anchor) -> trials[anchor] = new Trial(panel, shapes, anchor, job.seed()));

        job.phase("scoring");
        Scores euclidean = score(trials, copy(panel, vectors), job);
        float[][] rows = copy(panel, vectors);
        Dense.normalizeRows(rows, job);
        Scores asStored = euclidean.max(score(trials, rows, job));
        rows = copy(panel, vectors);
        Dense.standardize(rows, job);
        Dense.normalizeRows(rows, job);
        return new Diagnosis(asStored, asStored.max(score(trials, rows, job)), panel.size());
    }

    public String explanation() {
        String meaning = switch (best.verdict()) {
            case COMMUNITY ->
                "Near vectors mean that nodes are close together in the graph (%.2f), and not that far nodes"
                        + " have like structure (%.2f). Use them for what neighbours share; for hubs, brokers and the like, embed with kind: 'role'.";
            case ROLE ->
                "Near vectors mean that nodes have like structure, however far apart they are (%2$.2f), and not that they"
                        + " are close together (%1$.2f). Use them for what follows from a node's position; for what neighbours share, embed with kind: 'community'.";
            case MIXED ->
                "Near vectors mean both that nodes are close together in the graph (%.2f) and that they have like"
                        + " structure (%.2f). A classifier can use either; a search for the nearest finds a blend.";
            case NEITHER ->
                "Near vectors say little about closeness in the graph (%.2f) or about like structure (%.2f). They"
                        + " may describe something else, such as text, or come from other relationships than this projection's.";
        };
        String scale = asStored.verdict() == best.verdict()
                ? ""
                : " Part of this shows only on standardized columns, as larger values drown it; method: 'concat' scales its parts alike.";
        return String.format(Locale.ROOT, meaning, best.community, best.role) + scale;
    }

    private static int[] usable(Graph graph, float[] @Nullable [] vectors, Job job) {
        int[] usable = IntStream.range(0, graph.nodeCount())
                .filter(node -> vectors[node] != null && Shapes.degree(graph, node) > 0)
                .toArray();
        if (usable.length < FEWEST_NODES) {
            throw new KithException(
                    "A diagnosis needs at least %d nodes that have both a vector and a neighbour, and this graph has %d."
                            + " Check the projection's nodeLabels and relationshipTypes.",
                    FEWEST_NODES, usable.length);
        }
        if (usable.length < FEW_NODES) {
            job.warn("Only " + usable.length + " nodes have both a vector and a neighbour, so the scores are rough.");
        }
        return usable;
    }

    private static float[][] copy(Panel panel, float[] @Nullable [] vectors) {
        return IntStream.range(0, panel.size())
                .mapToObj(member -> vectors[panel.node(member)].clone())
                .toArray(float[][]::new);
    }

    /** By Euclidean distance. Overwrites the rows. */
    private static Scores score(Trial[] trials, float[][] rows, Job job) {
        Frame frame = Frame.of(rows, job);
        float[] squares = new float[rows.length];
        for (int member = 0; member < rows.length; member++) {
            frame.move(rows[member], rows[member]);
            squares[member] = Vectors.dot(rows[member], rows[member]);
        }
        Marks[][] community = new Marks[Panel.LENGTHS][trials.length];
        Marks[] role = new Marks[trials.length];
        Dense.multiply(
                trials.length, (anchor, scratch) -> rows[anchor], Dense.transpose(rows), job, (anchor, distances) -> {
                    // The anchor's own squared length is the same in each, and so is left out.
                    Vectors.blend(-2, distances, 1, squares);
                    role[anchor] = trials[anchor].role(distances);
                    for (int length = 0; length < Panel.LENGTHS; length++) {
                        community[length][anchor] = trials[anchor].community(length, distances);
                    }
                });
        return new Scores(
                Arrays.stream(community).mapToDouble(Diagnosis::share).max().orElseThrow(), share(role));
    }

    private static double share(Marks[] marks) {
        return Arrays.stream(marks).reduce(Marks.NONE, Marks::plus).share();
    }
}
