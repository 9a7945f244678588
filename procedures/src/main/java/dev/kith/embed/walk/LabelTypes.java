package dev.kith.embed.walk;

import dev.kith.graph.NodeLabels;
import dev.kith.method.Words;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One type for each node: of its labels that count, the one that fewest nodes carry, as that says most about it.
 *
 * @param names a label for each type; the last type is that of the nodes with no label that counts
 */
record LabelTypes(List<String> names, int[] ofNode) {
    /** With the last, as many as a long has bits. */
    static final int MAX_LABELS = Long.SIZE - 1;

    private static final String OTHER = "(other)";

    /** Of too many labels, the commonest count. */
    static LabelTypes of(NodeLabels labels, Collection<String> counting, int nodeCount, Job job) {
        Map<String, Integer> sizes = new TreeMap<>();
        counting.forEach(label -> sizes.put(label, carriers(labels, label).cardinality()));
        List<String> names = new ArrayList<>(sizes.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(MAX_LABELS)
                .map(Map.Entry::getKey)
                .toList());
        int[] ofNode = new int[nodeCount];
        Arrays.fill(ofNode, names.size());
        for (int type = 0; type < names.size(); type++) {
            job.check();
            int rarer = type;
            carriers(labels, names.get(type)).stream().forEach(node -> ofNode[node] = rarer);
        }
        names.add(OTHER);
        return new LabelTypes(List.copyOf(names), ofNode);
    }

    int count() {
        return names.size();
    }

    private static BitSet carriers(NodeLabels labels, String label) {
        BitSet nodes = labels.nodesByLabel().get(label);
        if (nodes == null) {
            throw new KithException(
                    "metapath names the label %s, which no node of this graph has. %s",
                    Words.show(label),
                    Words.suggest(label, labels.nodesByLabel().keySet(), "labels"));
        }
        return nodes;
    }
}
