package dev.kith.analysis.dynamics;

import static dev.kith.analysis.dynamics.Snapshots.NONE;

import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Size;
import dev.kith.role.RolX;
import dev.kith.role.RoleDescription;
import dev.kith.role.RoleExplainer;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The dynamic behavioural mixed-membership model, DBMM (Rossi, Gallagher, Neville, Henderson, WSDM 2013). RolX runs once,
 * on all {@link Snapshots} side by side, so that features and roles mean the same in every window. Time and memory are
 * those of RolX on a graph with a node for each window in which a node is active.
 *
 * <p>Departures: each window has its own transition matrix, fitted on the nodes that are active in it or the one
 * before, so that what happens to everybody is no surprise; and {@link Changes} weighs the error of the forecast by
 * activity, and adds that of the degree.
 */
public final class RoleDynamics {
    private final Snapshots snapshots;
    private final Assignment assignment;
    private final List<RoleDescription> roles;

    /** With the {@link #changes}. The size is that of the snapshots' graph. */
    public static long bytes(Size size, int windows, Config config) {
        int roleCount = RolX.mostRoles(config);
        // The features are gone by then, and only the shares are left.
        long afterwards = Bytes.matrix(size.nodes(), roleCount + 1)
                + Math.max(RoleExplainer.bytes(size), Changes.bytes(size, roleCount, windows));
        return 4 * size.nodes() + Math.max(new RolX().bytes(size, config), afterwards);
    }

    /** @param config with the keys of RolX, except for features */
    public RoleDynamics(Input input, Snapshots snapshots, Config config, Job job) {
        this.snapshots = snapshots;
        Graph graph = snapshots.graph();
        assignment = new RolX().run(input.on(graph).with(Features.none(graph.nodeCount())), config, job);
        roles = RoleExplainer.briefly(graph, assignment, Groups.of(assignment.groups(), assignment.count()), job);
    }

    public Snapshots snapshots() {
        return snapshots;
    }

    /** By id. Their figures are those of a node within one window. */
    public List<RoleDescription> roles() {
        return roles;
    }

    /** The state that follows the roles. */
    public int inactive() {
        return assignment.count();
    }

    public String name(int state) {
        return state == inactive() ? "inactive" : roles.get(state).name();
    }

    /** The number of nodes whose main role in this window is each role. */
    public int[] sizes(int window, Job job) {
        int[] sizes = new int[assignment.count()];
        for (int appearance = snapshots.start(window); appearance < snapshots.start(window + 1); appearance++) {
            job.checkEvery(appearance);
            sizes[stateOf(appearance)]++;
        }
        return sizes;
    }

    /** The number of nodes that went from each state to each on entering this window, except those inactive in both. */
    public int[][] moves(int window, Job job) {
        int[][] moves = new int[inactive() + 1][inactive() + 1];
        if (window > 0) {
            snapshots.forEachStep(
                    window,
                    0,
                    snapshots.stepRange(window),
                    job,
                    step -> moves[stateOf(step.before())][stateOf(step.after())]++);
        }
        return moves;
    }

    /** The name of a node's main role in each window; null where it is inactive. */
    public List<@Nullable String> history(int node) {
        @Nullable String[] names = new String[snapshots.windowCount()];
        for (int appearance = snapshots.latest(node); appearance != NONE; appearance = snapshots.previous(appearance)) {
            names[snapshots.windowOf(appearance)] = name(stateOf(appearance));
        }
        return Arrays.<@Nullable String>asList(names);
    }

    public Changes changes(Job job) {
        return new Changes(this, Objects.requireNonNull(assignment.memberships()), job);
    }

    int stateOf(int appearance) {
        return appearance == NONE ? inactive() : assignment.groups()[appearance];
    }
}
