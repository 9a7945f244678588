package dev.kith.analysis.dynamics;

import dev.kith.graph.EdgeList;
import dev.kith.graph.Graph;
import dev.kith.graph.GraphBuilder;
import dev.kith.graph.Groups;
import dev.kith.graph.Relationships;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * The windows of a graph side by side, as one disconnected graph. Its nodes are <em>appearances</em>: a node in a window
 * in which it has a neighbour. They are numbered window by window, and a node costs nothing where it is inactive.
 */
public final class Snapshots {
    /** In place of an appearance. */
    static final int NONE = -1;

    private final int[] starts;
    private final int[] relationshipCounts;
    private final int[] latest;
    private final IntArrayList previous = new IntArrayList();
    private final BitSet continued = new BitSet();
    private final Graph graph;

    /** The peak of building, for which no two relationships need share an appearance. */
    public static long bytes(long nodes, long relationships, int windows, boolean directed, boolean weighted) {
        long appearances = Math.min(2 * relationships, nodes * windows);
        return 4 * nodes
                + 8 * relationships
                + 10 * appearances
                + GraphBuilder.bytes(appearances, relationships, directed, weighted);
    }

    /** @param cuts the rising times at which each window after the first begins */
    public Snapshots(Graph whole, Relationships relationships, double[] cuts, Job job) {
        job.phase("cutting windows");
        EdgeList edges = relationships.edges();
        GraphBuilder.checkSize(whole.nodeCount(), edges.size(), false);
        Groups byWindow = byWindow(relationships, cuts, job);
        if (byWindow.members().length == 0) {
            throw new KithException(
                    "Every relationship is a self-loop, so there is no structure to compare. Project other types.");
        }
        starts = new int[byWindow.count() + 1];
        relationshipCounts = new int[byWindow.count()];
        latest = new int[whole.nodeCount()];
        Arrays.fill(latest, NONE);
        EdgeList stacked = new EdgeList(edges.size(), edges.isWeighted());
        for (int window = 0; window < byWindow.count(); window++) {
            for (int i = byWindow.offsets()[window]; i < byWindow.offsets()[window + 1]; i++) {
                job.checkEvery(i);
                int edge = byWindow.members()[i];
                stacked.add(appear(edges.source(edge), window), appear(edges.target(edge), window), edges.weight(edge));
            }
            starts[window + 1] = previous.size();
            relationshipCounts[window] = byWindow.size(window);
        }
        graph = GraphBuilder.build(previous.size(), stacked, whole.isDirected(), job);
    }

    /** Self-loops are left out. */
    private static Groups byWindow(Relationships relationships, double[] cuts, Job job) {
        EdgeList edges = relationships.edges();
        double[] times = Objects.requireNonNull(relationships.times());
        int[] windows = new int[times.length];
        job.forEach(times.length, 32, (worker, from, to) -> {
            for (int edge = from; edge < to; edge++) {
                // Adding 0 turns -0.0 into 0.0, which the search would tell apart.
                int found = Arrays.binarySearch(cuts, times[edge] + 0.0);
                windows[edge] = edges.source(edge) == edges.target(edge) ? NONE : found >= 0 ? found + 1 : ~found;
            }
        });
        return Groups.of(windows, cuts.length + 1);
    }

    private int appear(int node, int window) {
        int last = latest[node];
        if (last < starts[window]) {
            if (window > 0 && last >= starts[window - 1]) {
                continued.set(last);
            }
            latest[node] = previous.size();
            previous.add(last);
        }
        return latest[node];
    }

    /** What stays on the heap after building. */
    public long residentBytes() {
        return graph.bytes() + 4L * latest.length + 4L * previous.elements().length + continued.size() / 8;
    }

    public Graph graph() {
        return graph;
    }

    public int windowCount() {
        return relationshipCounts.length;
    }

    public int relationshipCount(int window) {
        return relationshipCounts[window];
    }

    public int nodeCount(int window) {
        return starts[window + 1] - starts[window];
    }

    /** A window's first appearance, which is also the end of those of the window before. */
    int start(int window) {
        return starts[window];
    }

    int windowOf(int appearance) {
        // Empty windows share their start with the next, so a library search might stop at any of them.
        int low = 0;
        int high = windowCount() - 1;
        while (low < high) {
            int middle = (low + high) / 2;
            if (appearance < starts[middle + 1]) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** The last appearance of a node of the whole graph. */
    int latest(int node) {
        return latest[node];
    }

    /** The same node's appearance before this one, however long ago. */
    int previous(int appearance) {
        return previous.getInt(appearance);
    }

    /** The step into an appearance in this window. */
    Step arrival(int appearance, int window) {
        int earlier = previous(appearance);
        return new Step(window, earlier, earlier >= starts[window - 1] ? earlier : NONE, appearance);
    }

    /** The step from an appearance in the window before into inactivity. */
    Step departure(int appearance, int window) {
        return new Step(window, appearance, appearance, NONE);
    }

    /** The appearances in this window and the one before. */
    int stepRange(int window) {
        return starts[window + 1] - starts[window - 1];
    }

    /** Over the whole {@link #stepRange}, it visits every node that is active in this window or the one before. */
    void forEachStep(int window, int from, int to, Job job, Consumer<Step> visitor) {
        for (int appearance = starts[window - 1] + from; appearance < starts[window - 1] + to; appearance++) {
            job.checkEvery(appearance);
            if (appearance >= starts[window]) {
                visitor.accept(arrival(appearance, window));
            } else if (!continued.get(appearance)) {
                visitor.accept(departure(appearance, window));
            }
        }
    }

    /** How many windows before this one an earlier appearance lies. */
    int age(int appearance, int window) {
        return appearance >= starts[window - 1] ? 1 : window - windowOf(appearance);
    }

    /**
     * A node's passage into a window. Any of the appearances may be {@link #NONE}.
     *
     * @param earlier its last appearance before this window
     * @param before the same, if that was in the window just before
     * @param after its appearance in this window
     */
    record Step(int window, int earlier, int before, int after) {}
}
