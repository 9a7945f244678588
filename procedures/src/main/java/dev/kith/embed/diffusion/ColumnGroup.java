package dev.kith.embed.diffusion;

import dev.kith.graph.Features;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The feature columns from {@code from} up to but excluding {@code to}, which are absent on the same nodes. */
record ColumnGroup(int from, int to, BitSet absentNodes) {
    /** Groups that cover all columns in order; at most one for each property. */
    static List<ColumnGroup> groupColumns(Features features) {
        List<ColumnGroup> groups = new ArrayList<>();
        for (int from = 0, to; from < features.width(); from = to) {
            BitSet absentNodes = features.columns().get(from).absentNodes();
            to = from + 1;
            while (to < features.width()
                    && features.columns().get(to).absentNodes().equals(absentNodes)) {
                to++;
            }
            groups.add(new ColumnGroup(from, to, absentNodes));
        }
        return groups;
    }
}
