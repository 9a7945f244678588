package dev.kith.neo4j.question;

import dev.kith.linalg.Ranking;
import dev.kith.neo4j.output.Rows;
import dev.kith.neo4j.projection.Nodes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.neo4j.graphdb.Node;

/** A ranking as {@link Rows} of two stored nodes and a number. A pair with a deleted node gets none. */
final class PairRows {
    interface Maker<T> {
        T row(Node source, Node target, double value, List<String> warnings);
    }

    private PairRows() {}

    /** Row i of the ranking is that of {@code sources[i]}, which ascend. */
    static <T> Stream<T> of(Ranking ranking, int[] sources, Nodes from, Nodes to, Maker<T> maker) {

        return Rows.of(from, sources, (source, node) -> {
            int i = Arrays.binarySearch(sources, node);
            List<Rows.Row<T>> rows = new ArrayList<>();
            for (int rank = 0; rank < ranking.size(i); rank++) {
                Node target = to.find(to.call().transaction, ranking.id(i, rank));
                if (target != null) {
                    double value = ranking.value(i, rank);
                    rows.add(warnings -> maker.row(source, target, value, warnings));
                }
            }
            return rows;
        });
    }
}
