package dev.kith.linalg;

import dev.kith.graph.Groups;
import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps each query's nearest rows among those it has been compared with, in whatever order. A matrix product rules out
 * nearly all rows, and the distance of the others is then computed directly, so that rounding in the product decides
 * nothing.
 */
final class RowScan {
    private static final int ROWS_PER_TILE = 2048;
    private static final int FRAME_SAMPLE = 1024;
    private static final int LOCKS = 1024;

    /** A block of a cell's queries against some of its rows. */
    private record Tile(int cell, int block, int firstRow) {}

    private final float[][] queries;
    private final float[][] rows;
    private final Job job;
    private final int width;
    private final Frame frame;

    /** By the negative squared distance in the frame. A query's row is guarded by its lock. */
    private final Ranking nearest;

    private final Object[] locks = Stream.generate(Object::new).limit(LOCKS).toArray();

    RowScan(float[][] queries, float[][] rows, int k, Job job) {
        this.queries = queries;
        this.rows = rows;
        this.job = job;
        int[] present =
                IntStream.range(0, rows.length).filter(row -> rows[row] != null).toArray();
        float[][] sample = RowSample.select(rows, Groups.spread(present, FRAME_SAMPLE), job);
        width = Dense.width(sample);
        frame = Frame.of(sample, job);
        nearest = new Ranking(queries.length, Math.max(1, Math.min(k, present.length)));
    }

    /** Compares the queries of each cell with the rows of that cell. No pair may come up twice. */
    void compare(Groups queriesByCell, Groups rowsByCell) {
        List<Tile> tiles = new ArrayList<>();
        for (int cell = 0; cell < rowsByCell.count(); cell++) {
            for (int first = 0; first < rowsByCell.size(cell); first += ROWS_PER_TILE) {
                for (int block = 0; block < ColumnBlock.count(queriesByCell.size(cell)); block++) {
                    tiles.add(new Tile(cell, block, rowsByCell.offsets()[cell] + first));
                }
            }
        }
        int[] starts = queriesByCell.offsets();
        job.forEachPart(tiles.size(), (worker, part) -> {
            Tile tile = tiles.get(part);
            int end = Math.min(tile.firstRow + ROWS_PER_TILE, rowsByCell.offsets()[tile.cell + 1]);
            compare(
                    ColumnBlock.of(
                            queries,
                            queriesByCell.members(),
                            starts[tile.cell],
                            starts[tile.cell + 1],
                            tile.block,
                            frame),
                    Arrays.copyOfRange(rowsByCell.members(), tile.firstRow, end));
        });
    }

    NearestRows result() {
        return new NearestRows(nearest, frame.scale());
    }

    /** A row is near enough for a query if q·r − |r|²/2 reaches (|q|² − d²)/2, where d is its farthest distance. */
    private void compare(ColumnBlock asking, int[] asked) {
        float[] needs = new float[asking.size()];
        for (int i = 0; i < needs.length; i++) {
            needs[i] = leastHalf(asking.squares()[i]) + bar(asking.ids()[i]) / 2;
        }
        float[][] moved = new float[Math.min(ColumnBlock.FACTOR_ROWS, asked.length)][width];
        float[][] products = new float[moved.length][needs.length];
        for (int first = 0; first < asked.length; first += moved.length) {
            job.check();
            int count = Math.min(moved.length, asked.length - first);
            for (int j = 0; j < count; j++) {
                frame.move(rows[asked[first + j]], moved[j]);
            }
            Kernels.BEST.multiply(moved, count, asking.columns(), products);
            for (int j = 0; j < count; j++) {
                float own = leastHalf(Vectors.dot(moved[j], moved[j]));
                int i = next(products[j], own, needs, 0);
                while (i < needs.length) {
                    needs[i] = leastHalf(asking.squares()[i]) + offer(asking.ids()[i], asked[first + j]) / 2;
                    i = next(products[j], own, needs, i + 1);
                }
            }
        }
    }

    /** Written so that an overflow, which gives NaN, rules nothing out. */
    private static int next(float[] products, float halfSquare, float[] needs, int from) {
        for (int i = from; i < needs.length; i++) {
            if (!(products[i] - halfSquare < needs[i])) {
                return i;
            }
        }
        return needs.length;
    }

    /** Half a squared length, less a bound on the rounding in the product and in the distance. */
    private float leastHalf(float square) {
        return (0.5f - (width + 8) * 0x1p-23f) * square;
    }

    private float bar(int query) {
        synchronized (locks[query % LOCKS]) {
            return nearest.bar(query);
        }
    }

    /** Gives the query's new bar. */
    private float offer(int query, int row) {
        float square = frame.squaredDistance(queries[query], rows[row]);
        synchronized (locks[query % LOCKS]) {
            nearest.offerInAnyOrder(query, row, -square);
            return nearest.bar(query);
        }
    }
}
