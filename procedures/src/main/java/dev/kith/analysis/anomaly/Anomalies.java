package dev.kith.analysis.anomaly;

import dev.kith.community.Leiden;
import dev.kith.graph.Graph;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Scores how unlike a node is to others of its degree. Role anomalies follow OddBall (Akoglu, McGlohon, Faloutsos, PAKDD
 * 2010), which holds egonet figures against their trend over degree. Community anomalies follow Sun, Qu, Chakrabarti and
 * Faloutsos (ICDM 2005), for whom a node is odd if its neighbours are not near each other. Time O(m·arboricity), plus
 * that of Leiden for community anomalies.
 *
 * <p>Departures: trends and spreads are quantiles among {@link Peers} rather than a least-squares power law; neighbours'
 * degrees, closure and direction are judged too, and the egonet's eigenvalue is not; and nearness is measured by
 * {@link ShortWalks} and shared communities rather than by a personalized PageRank from every neighbour.
 */
public final class Anomalies {
    private static final double CLEARLY_ODD = 3;

    private final int[] degrees;
    private final Map<Kind, Scores> scores = new EnumMap<>(Kind.class);

    public static long bytes(Size size, Set<Kind> kinds) {
        long aspects = 7L + (size.directed() ? 2 : 0) + (size.weighted() ? 2 : 0);
        long communities = kinds.contains(Kind.COMMUNITY) ? new Leiden().bytes(size, Config.DEFAULTS) : 0;
        long comparing = (48 + 12 * aspects) * size.nodes() + size.undirectedCopyBytes();
        long simple = 4 * size.undirectedArcs() + 24 * size.nodes();
        return Math.max(
                size.simpleCopyBytes(), simple + Math.max(ShortWalks.bytes(size), Math.max(communities, comparing)));
    }

    /** @param kinds role, community or both */
    public Anomalies(Input input, Set<Kind> kinds, Job job) {
        Graph simple = input.graph().simple(job);
        if (simple.arcCount() == 0) {
            throw new KithException(
                    "Every relationship is a self-loop, so there is no structure to compare. Project other types.");
        }
        degrees = new int[simple.nodeCount()];
        Arrays.setAll(degrees, simple::degree);
        Measures measures = new Measures(input, simple, degrees, job);
        if (kinds.contains(Kind.COMMUNITY)) {
            scores.put(Kind.COMMUNITY, measures.ofFit());
        }
        if (kinds.contains(Kind.ROLE)) {
            scores.put(Kind.ROLE, measures.ofStructure());
        }
    }

    /** The higher of the node's scores, in robust standard deviations. */
    public double score(int node) {
        double highest = 0;
        for (Scores ofKind : scores.values()) {
            highest = Math.max(highest, ofKind.of(node));
        }
        return highest;
    }

    /** Nothing for a kind that was not asked for. */
    public Optional<Double> score(int node, Kind kind) {
        return Optional.ofNullable(scores.get(kind)).map(ofKind -> (double) ofKind.of(node));
    }

    /** The kind of the higher score. */
    public Kind kind(int node) {
        return scores.entrySet().stream()
                .max(Comparator.comparingDouble(entry -> entry.getValue().of(node)))
                .orElseThrow()
                .getKey();
    }

    /** That of its kind, followed by that of the other if this is odd too and at least half as odd. */
    public String reason(int node) {
        if (degrees[node] == 0) {
            return "It has no neighbours, so there is nothing to judge.";
        }
        Scores main = Objects.requireNonNull(scores.get(kind(node)));
        return scores.values().stream()
                .filter(other -> !other.equals(main) && other.of(node) >= Math.max(CLEARLY_ODD, main.of(node) / 2))
                .map(other -> " Also " + StringUtils.uncapitalize(other.reason(node)))
                .collect(Collectors.joining("", main.reason(node), ""));
    }

    /** The number of its neighbours, in either direction. */
    public int degree(int node) {
        return degrees[node];
    }
}
