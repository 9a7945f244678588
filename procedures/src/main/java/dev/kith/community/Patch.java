package dev.kith.community;

import dev.kith.graph.Graph;
import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/** The part of an undirected graph that a diffusion from some seeds has touched. Nothing here grows with the rest. */
final class Patch {
    /** A site, its entry in a table that is doubling, and its places in queues, in the sweep and in the answer. */
    private static final int BYTES_PER_SITE = 256;

    private static final int SITES_PER_RESERVATION = 1024;

    /** A touched node. */
    static final class Site {
        final int node;
        /** Mass that has settled here. */
        double score;
        /** Mass that has yet to spread from here. */
        double residual;

        boolean queued;
        boolean inSet;

        /** The weighted degree, as far as the arcs before {@link #nextArc} go. */
        private double degree;

        private int nextArc;

        private Site(int node) {
            this.node = node;
        }
    }

    private final Graph graph;
    private final Job job;
    private final LongConsumer reserveMore;
    private final double meanWeight;
    private final Int2ObjectOpenHashMap<Site> sites = new Int2ObjectOpenHashMap<>();
    private final List<Site> seeds;
    private long arcsRead;

    /** {@code seeds} are distinct. {@code reserveMore} is told of bytes before they are taken. */
    Patch(Graph undirected, int[] seeds, LongConsumer reserveMore, Job job) {
        this.graph = undirected;
        this.job = job;
        this.reserveMore = reserveMore;
        this.meanWeight = graph.arcCount() == 0 ? 1 : graph.volume() / (2.0 * graph.edgeCount());
        this.seeds = Arrays.stream(seeds).mapToObj(this::touch).toList();
    }

    Graph graph() {
        return graph;
    }

    List<Site> seeds() {
        return seeds;
    }

    Collection<Site> sites() {
        return sites.values();
    }

    /** All the work so far. */
    long arcsRead() {
        return arcsRead;
    }

    /** Puts a mass of 1 on the seeds in proportion to degree, and none elsewhere. Gives the seeds that got any. */
    List<Site> restart() {
        for (Site site : sites()) {
            site.score = 0;
            site.residual = 0;
            site.queued = false;
            site.inSet = false;
        }
        List<Site> linked = seeds.stream().filter(seed -> degree(seed) > 0).toList();
        double volume = linked.stream().mapToDouble(this::degree).sum();
        linked.forEach(seed -> seed.residual = degree(seed) / volume);
        return linked;
    }

    /** Weighted, with a self-loop counted twice. */
    double degree(Site site) {
        return degreeUpTo(site, Double.POSITIVE_INFINITY);
    }

    /** The seeds' volume in edges of the mean weight. */
    double seedEdges() {
        return seeds.stream().mapToDouble(this::degree).sum() / meanWeight;
    }

    /** Whether the residual comes to {@code perEdge} on each edge, counting edges of the mean weight. */
    boolean holds(Site site, double perEdge) {
        double enoughFor = site.residual / perEdge * meanWeight;
        return degreeUpTo(site, enoughFor) <= enoughFor;
    }

    /** Hands each neighbour its share of {@code mass}, as one step of a random walk would. */
    void spread(Site site, double mass, ObjDoubleConsumer<Site> receive) {
        double perWeight = mass / degree(site);
        for (int arc = graph.offsets()[site.node]; arc < graph.offsets()[site.node + 1]; arc++) {
            countArc();
            int target = graph.targets()[arc];
            receive.accept(touch(target), perWeight * graph.weight(arc) * (target == site.node ? 2 : 1));
        }
    }

    /** The site at the end of an arc, if it has been touched. */
    @Nullable
    Site across(int arc) {
        countArc();
        return sites.get(graph.targets()[arc]);
    }

    /** Stops adding up once past {@code limit}, so that brushing against a hub does not cost its degree. */
    private double degreeUpTo(Site site, double limit) {
        while (site.degree <= limit && site.nextArc < graph.offsets()[site.node + 1]) {
            countArc();
            site.degree += graph.weight(site.nextArc++);
        }
        return site.degree;
    }

    private Site touch(int node) {
        Site site = sites.get(node);
        if (site == null) {
            if (sites.size() % SITES_PER_RESERVATION == 0) {
                reserveMore.accept((long) SITES_PER_RESERVATION * BYTES_PER_SITE);
            }
            site = new Site(node);
            site.degree = graph.loopWeight(node) + (graph.isWeighted() ? 0.0 : graph.degree(node));
            site.nextArc = graph.offsets()[graph.isWeighted() ? node : node + 1];
            sites.put(node, site);
        }
        return site;
    }

    private void countArc() {
        job.checkEvery(arcsRead++);
    }
}
