package dev.kith.community;

import dev.kith.community.Patch.Site;
import dev.kith.graph.Graph;
import dev.kith.method.Config;
import dev.kith.method.Parameter;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * The community around some seeds (Andersen, Chung, Lang, FOCS 2006): diffuse from them (see {@link Push}), rank the
 * nodes by score per degree, and keep the prefix of least conductance. Time and memory follow the tolerance and the
 * seeds' degrees, and not the size of the graph.
 *
 * <p>Departure: the seeds rank first, so the community always holds them.
 */
public final class LocalCommunity {
    enum Diffusion {
        PAGERANK,
        HEATKERNEL
    }

    /**
     * A community, and how it is set off.
     *
     * @param nodes the seeds, then the others by score per degree
     * @param scores the mass that has settled on each
     * @param arcsRead the work that it took
     */
    public record Found(int[] nodes, double[] scores, Cut cut, long arcsRead) {}

    private record Heat(double time, double tolerance) {}

    /** Kloster and Gleich's settings, which find communities of different sizes. */
    private static final List<Heat> HEATS =
            List.of(new Heat(10, 1e-4), new Heat(20, 1e-3), new Heat(40, 5e-3), new Heat(80, 1e-2));

    private static final double PAGE_RANK_TOLERANCE = 1e-5;
    private static final Parameter<Diffusion> ANY_CASE = Parameter.choice("method", Diffusion.class);

    static final Parameter<Diffusion> METHOD = Parameter.of(
                    "method", "one of 'pageRank', 'heatKernel'", ANY_CASE.parser())
            .describedAs("The diffusion, by default pageRank. heatKernel does more work, and often cuts better.");
    static final Parameter<Double> DAMPING = Parameter.number("dampingFactor", 0.01, 0.999)
            .withDefault(0.85)
            .describedAs("For pageRank, the chance that the walk goes on. Higher values reach further.");
    static final Parameter<Double> TIME = Parameter.number("time", 0.01, 500)
            .describedAs("For heatKernel, the mean length of the walk. Without it and tolerance, the best of four"
                    + " settings from 10 to 80 is taken; with only tolerance it is 10.");
    static final Parameter<Double> TOLERANCE = Parameter.number("tolerance", 1e-12, 1)
            .describedAs("The error of a score per relationship; work grows with its inverse. Take about a tenth of"
                    + " 1 / the relationships of the community. By default 1e-5, and 1e-4 for heatKernel.");
    static final Parameter<Integer> MAX_SIZE = Parameter.integer("maxSize", 1, Graph.MAX_SIZE)
            .describedAs("The most nodes in the community, the source nodes included.");

    public static final List<Parameter<?>> KEYS = List.of(METHOD, DAMPING, TIME, TOLERANCE, MAX_SIZE);

    private final Config config;
    private final boolean byHeat;

    /** Refuses keys that the method would ignore. */
    public LocalCommunity(Config config) {
        this.config = config;
        byHeat = config.find(METHOD).orElse(Diffusion.PAGERANK) == Diffusion.HEATKERNEL;
        Parameter<?> foreign = byHeat ? DAMPING : TIME;
        if (config.isTyped(foreign)) {
            throw new KithException(
                    "%s has an effect only with method: '%s'. Set that, or leave it out.",
                    foreign.name(), byHeat ? "pageRank" : "heatKernel");
        }
    }

    /** There is at least one seed, and none repeats. {@code reserveMore} is told of bytes before they are taken. */
    public Found around(int[] seeds, Graph undirected, LongConsumer reserveMore, Job job) {
        int maxSize = config.find(MAX_SIZE).orElse(Graph.MAX_SIZE);
        if (maxSize < seeds.length) {
            throw new KithException(
                    "maxSize is %,d, but the community holds all %,d source nodes. Raise it.", maxSize, seeds.length);
        }
        job.phase("diffusing");
        Patch patch = new Patch(undirected, seeds, reserveMore, job);
        if (!byHeat) {
            Push.pageRank(patch, config.get(DAMPING), config.find(TOLERANCE).orElse(PAGE_RANK_TOLERANCE));
            return finishSearch(sweep(patch, maxSize), patch);
        }
        List<Found> tried = new ArrayList<>();
        for (Heat heat : heats()) {
            Push.heatKernel(patch, heat.time, heat.tolerance);
            tried.add(sweep(patch, maxSize));
        }
        Found best = tried.stream()
                .min(Comparator.comparingDouble(found -> badness(found.cut)))
                .orElseThrow();
        return finishSearch(best, patch);
    }

    /** Converts the cut to the caller's unit, and counts the arcs that all diffusions have read. */
    private static Found finishSearch(Found best, Patch patch) {
        return new Found(
                best.nodes, best.scores, best.cut.toCallerUnit(patch.graph().weightUnit()), patch.arcsRead());
    }

    private List<Heat> heats() {
        Heat first = HEATS.get(0);
        return config.isTyped(TIME) || config.isTyped(TOLERANCE)
                ? List.of(new Heat(
                        config.find(TIME).orElse(first.time),
                        config.find(TOLERANCE).orElse(first.tolerance)))
                : HEATS;
    }

    private static Found sweep(Patch patch, int maxSize) {
        Graph graph = patch.graph();
        List<Site> order = ranked(patch, maxSize);
        double volume = 0;
        double cutWeight = 0;
        long arcs = 0;
        long cutArcs = 0;
        Cut best = new Cut(0, 0, 0);
        int bestSize = 0;
        for (int size = 1; size <= order.size(); size++) {
            Site site = order.get(size - 1);
            // Past two thirds of the graph, a low conductance is that of the rest.
            if (size > patch.seeds().size() && 3 * (volume + patch.degree(site)) > 2 * graph.volume()) {
                break;
            }
            for (int arc = graph.offsets()[site.node]; arc < graph.offsets()[site.node + 1]; arc++) {
                Site neighbour = patch.across(arc);
                int sign = graph.targets()[arc] == site.node ? 0 : neighbour != null && neighbour.inSet ? -1 : 1;
                cutWeight += sign * graph.weight(arc);
                cutArcs += sign;
            }
            site.inSet = true;
            volume += patch.degree(site);
            arcs += graph.degree(site.node);
            // Weights that were added and taken away again need not come to exactly 0.
            Cut cut = Cut.of(graph, cutArcs == 0 ? 0 : Math.max(cutWeight, Double.MIN_NORMAL), volume, arcs);
            if (size <= patch.seeds().size() || badness(cut) < badness(best)) {
                best = cut;
                bestSize = size;
            }
        }
        List<Site> members = order.subList(0, bestSize);
        return new Found(
                members.stream().mapToInt(site -> site.node).toArray(),
                members.stream().mapToDouble(site -> site.score).toArray(),
                best,
                patch.arcsRead());
    }

    private static List<Site> ranked(Patch patch, int maxSize) {
        List<Site> order = new ArrayList<>(patch.seeds());
        order.forEach(seed -> seed.inSet = true);
        patch.sites().stream()
                .filter(site -> site.score > 0 && !site.inSet)
                .sorted(Comparator.<Site>comparingDouble(site -> -site.score / patch.degree(site))
                        .thenComparingInt(site -> site.node))
                .limit(maxSize - order.size())
                .forEachOrdered(order::add);
        patch.seeds().forEach(seed -> seed.inSet = false);
        return order;
    }

    /** The whole graph has no conductance, and is no community. */
    private static double badness(Cut cut) {
        return cut.conductance().orElse(Double.POSITIVE_INFINITY);
    }
}
