package dev.kith.role.equivalence;

import dev.kith.role.equivalence.Refinement.Agreement;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks for an automorphism that maps one node to another. Two copies of the exact partition are refined in step, and
 * cell c of the left is to map onto cell c of the right. As in saucy (Darga, Sakallah, Markov 2008), it branches only
 * on nodes whose cells differ between the two, and leaves the rest in place: a local symmetry costs only local work.
 */
final class SymmetrySearch {
    /** The second partition, the list of moved nodes, and the choices or leaders. */
    static final int BYTES_PER_NODE = Partition.BYTES_PER_NODE + 72;

    /** A node of the left whose image is being guessed, and the state to go back to. */
    private static final class Choice {
        final int node;
        final int cellCount;
        final int movedCount;
        final int cursor;
        int firstImage = -1;

        @Nullable
        IntArrayList otherImages;

        Choice(int node, int cellCount, int movedCount, int cursor) {
            this.node = node;
            this.cellCount = cellCount;
            this.movedCount = movedCount;
            this.cursor = cursor;
        }
    }

    private final Ties ties;
    private final Partition left;
    private final Partition right;
    private final Refinement leftRefinement;
    private final Refinement rightRefinement;
    private final int exactCount;
    private final double workLimit;
    private final Job job;

    /** Nodes that have changed cell on either side. Those before the cursor needed no choice when it passed them. */
    private final IntArrayList moved = new IntArrayList();

    private int cursor;
    private int aimedCount;
    private long ownWork;

    /** Every call leaves {@code exact} as it found it, but for the order of the members of a cell. */
    SymmetrySearch(Ties ties, Partition exact, double workLimit, Job job) {
        this.ties = ties;
        this.left = exact;
        this.right = new Partition(exact);
        this.leftRefinement = new Refinement(ties, left, Agreement.TOTAL_WEIGHT, job);
        this.rightRefinement = new Refinement(ties, right, Agreement.TOTAL_WEIGHT, job);
        this.exactCount = exact.count();
        this.workLimit = workLimit;
        this.job = job;
    }

    /** Sets the node to map to. Gives a hash that every node of its orbit shares. */
    long aimAt(int target) {
        requireWorkLeft();
        right.revertTo(exactCount);
        long trace = rightRefinement.isolate(target);
        aimedCount = right.count();
        return trace;
    }

    /** If an automorphism maps {@code source} to the node aimed at, joins every node with its image. */
    boolean joinIfSymmetric(int source, Unions orbits) {
        moved.clear();
        cursor = 0;
        leftRefinement.isolate(source);
        boolean found = splitAlike(exactCount) && complete();
        if (found) {
            moved.forEach((int node) -> orbits.join(node, image(node)));
        }
        left.revertTo(exactCount);
        right.revertTo(aimedCount);
        return found;
    }

    /** Depth first, with a stack of its own: a tree can need as many choices as it has nodes. */
    private boolean complete() {
        Deque<Choice> choices = new ArrayDeque<>();
        while (true) {
            while (cursor < moved.size() && isDecided(moved.getInt(cursor))) {
                cursor++;
            }
            if (cursor < moved.size()) {
                choices.push(new Choice(moved.getInt(cursor), left.count(), moved.size(), cursor));
            } else if (isAutomorphism()) {
                return true;
            }
            while (!choices.isEmpty() && !advance(choices.element())) {
                choices.pop();
            }
            if (choices.isEmpty()) {
                return false;
            }
        }
    }

    private boolean isDecided(int node) {
        return left.isAlone(node) || left.cellOf(node) == right.cellOf(node);
    }

    /** Moves on to the next image under which both sides split alike, if there is one. */
    private boolean advance(Choice choice) {
        while (true) {
            requireWorkLeft();
            left.revertTo(choice.cellCount);
            right.revertTo(choice.cellCount);
            moved.size(choice.movedCount);
            cursor = choice.cursor;
            int image = nextImage(choice);
            if (image < 0) {
                return false;
            }
            if (leftRefinement.isolate(choice.node) == rightRefinement.isolate(image) && splitAlike(choice.cellCount)) {
                return true;
            }
        }
    }

    private int nextImage(Choice choice) {
        int cell = left.cellOf(choice.node);
        if (choice.firstImage < 0) {
            // Most symmetries exchange two parts, so try a node that maps to this one, or at least one that must move.
            int image = left.member(right.cellOf(choice.node), 0);
            for (int i = 0; right.cellOf(image) != cell || left.cellOf(image) == cell; i++, ownWork++) {
                image = right.member(cell, i);
            }
            choice.firstImage = image;
            return image;
        }
        if (choice.otherImages == null) {
            choice.otherImages = IntArrayList.wrap(right.members(cell));
            choice.otherImages.rem(choice.firstImage);
            ownWork += right.size(cell);
        }
        return choice.otherImages.isEmpty() ? -1 : choice.otherImages.popInt();
    }

    /** Whether the cells from {@code firstCell} on correspond. Notes their members as moved. */
    private boolean splitAlike(int firstCell) {
        requireWorkLeft();
        if (left.count() != right.count()) {
            return false;
        }
        for (int cell = firstCell; cell < left.count(); cell++) {
            if (left.size(cell) != right.size(cell) || left.parent(cell) != right.parent(cell)) {
                return false;
            }
        }
        for (Partition side : List.of(left, right)) {
            for (int cell = firstCell; cell < side.count(); cell++) {
                for (int i = 0; i < side.size(cell); i++) {
                    moved.add(side.member(cell, i));
                }
            }
        }
        return true;
    }

    /** Both partitions are equitable, so if leaving the undecided cells in place fails, any other way does too. */
    private boolean isAutomorphism() {
        return moved.intStream().allMatch(node -> {
            int image = image(node);
            ownWork += image == node ? 1 : ties.degree(node);
            job.checkEvery(node);
            return image == node
                    || (ties.degree(node) == ties.degree(image) && ties.unmatched(node, image, this::image) < 0);
        });
    }

    private int image(int node) {
        return left.isAlone(node) ? right.member(left.cellOf(node), 0) : node;
    }

    private void requireWorkLeft() {
        if (leftRefinement.work() + rightRefinement.work() + ownWork > workLimit) {
            throw new KithException(
                    "automorphic reached its workLimit of %,.0f before it had told all look-alike nodes apart. Raise"
                            + " workLimit, or use 'exact', whose roles are the orbits or unions of them.",
                    workLimit);
        }
    }
}
