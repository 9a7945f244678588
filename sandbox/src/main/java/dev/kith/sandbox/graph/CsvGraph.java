package dev.kith.sandbox.graph;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Reads a graph from nodes.csv ({@code id}) and edges.csv ({@code source}, {@code target}, perhaps {@code weight}).
 * Columns named {@code type}, {@code time}, {@code features}, or like a name or a label, become properties; others are ignored.
 */
public final class CsvGraph {
    private static final Set<String> KEPT_COLUMNS = Set.of("id", "type", "time", "features");
    private static final Pattern NAME_COLUMN = Pattern.compile(".*name|title");

    private static final Pattern TOTAL = Pattern.compile("(?i)(grand |sub)?totals?:?|sum:?");

    private CsvGraph() {}

    /** Either file may be gzipped, as {@code .csv.gz}. */
    public static Graph read(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new BadInputException(folder + " is not a folder. Give the one that holds nodes.csv and edges.csv.");
        }
        return of(table(find(folder, "nodes.csv"), "id"), table(find(folder, "edges.csv"), "source", "target"));
    }

    /** Whether a node property holds something to call the node by. */
    public static boolean isName(String column) {
        return NAME_COLUMN.matcher(column).matches();
    }

    static Graph of(CsvTable nodes, CsvTable edges) throws BadInputException {
        for (CsvTable table : List.of(nodes, edges)) {
            if (table.size() == 0) {
                throw new BadInputException(table.file() + " has a header but no rows. Export it again with its data.");
            }
        }
        Map<String, Integer> positions = positionsById(nodes);
        int[] sources = ends(edges, "source", positions, nodes.file());
        int[] targets = ends(edges, "target", positions, nodes.file());
        refuseTotalRow(nodes, sources, targets);
        Map<String, List<Object>> edgeColumns = keptColumns(edges);
        edgeColumns.put("weight", WeightColumn.parseWeights(edges));
        List<Map<String, Object>> edgeProperties = byRow(edgeColumns, edges.size());

        List<Graph.Edge> edgeList = new ArrayList<>();
        for (int row = 0; row < edges.size(); row++) {
            edgeList.add(new Graph.Edge(sources[row], targets[row], edgeProperties.get(row)));
        }
        return new Graph(byRow(keptColumns(nodes), nodes.size()), edgeList);
    }

    private static Path find(Path folder, String name) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> found = files.filter(file -> Set.of(name, name + ".gz").contains(lowerCaseName(file)))
                    .sorted()
                    .toList();
            if (found.isEmpty()) {
                throw new BadInputException(
                        "%s holds no %s or %s.gz. Save the table under that name.".formatted(folder, name, name));
            }
            if (found.size() > 1) {
                throw new BadInputException("Both " + found.get(0) + " and " + found.get(1) + " exist. Remove one.");
            }
            return found.get(0);
        }
    }

    private static CsvTable table(Path file, String... requiredColumns) throws IOException {
        try (InputStream raw = Files.newInputStream(file);
                InputStream in = lowerCaseName(file).endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            return CsvTable.read(file.toString(), in, requiredColumns);
        } catch (ZipException | EOFException e) {
            throw new BadInputException(file + " is not a whole gzip file. Compress it again, or give a plain .csv.");
        }
    }

    private static String lowerCaseName(Path file) {
        return file.getFileName().toString().toLowerCase(Locale.ROOT);
    }

    private static Map<String, Integer> positionsById(CsvTable nodes) throws BadInputException {
        List<String> ids = nodes.column("id");
        Map<String, Integer> positions = new HashMap<>();
        for (int row = 0; row < ids.size(); row++) {
            Integer earlier = positions.put(key(nodes, row, "id", ids), row);
            if (earlier != null) {
                throw nodes.problem(
                        row,
                        "the id '%s' is also on line %s. Give each node its own id."
                                .formatted(ids.get(row), nodes.line(earlier)));
            }
        }
        return positions;
    }

    /** A spreadsheet's total row would become a node, and turn every numeric id into text. */
    private static void refuseTotalRow(CsvTable nodes, int[] sources, int[] targets) throws BadInputException {
        int last = nodes.size() - 1;
        String id = nodes.column("id").get(last);
        if (TOTAL.matcher(id).matches()
                && IntStream.concat(IntStream.of(sources), IntStream.of(targets))
                        .noneMatch(end -> end == last)) {
            throw nodes.problem(
                    last, "'" + id + "' looks like a total row. Delete it or, if it is a node, move it up.");
        }
    }

    private static int[] ends(CsvTable edges, String column, Map<String, Integer> positions, String nodesFile)
            throws BadInputException {
        List<String> ids = edges.column(column);
        int[] ends = new int[ids.size()];
        for (int row = 0; row < ends.length; row++) {
            String id = key(edges, row, column, ids);
            Integer position =
                    positions.get(positions.containsKey(id) ? id : Cells.removeGrouping(id, positions::containsKey));
            if (position == null) {
                throw edges.problem(
                        row,
                        "the %s '%s' is not an id in %s. Write it as it is there, add that node, or delete this row."
                                .formatted(column, ids.get(row), nodesFile));
            }
            ends[row] = position;
        }
        return ends;
    }

    private static String key(CsvTable table, int row, String column, List<String> cells) throws BadInputException {
        if (cells.get(row).isEmpty()) {
            throw table.problem(row, "the " + column + " is empty. Fill it in, or delete this row.");
        }
        return Cells.key(cells.get(row));
    }

    private static Map<String, List<Object>> keptColumns(CsvTable table) throws BadInputException {
        Map<String, List<Object>> kept = new HashMap<>();
        for (String column : table.columns()) {
            if (isName(column)) {
                kept.put(column, List.copyOf(table.column(column)));
            } else if (KEPT_COLUMNS.contains(column) || column.endsWith("label")) {
                kept.put(column, Cells.values(table.column(column), column.equals("time")));
            }
        }
        return kept;
    }

    private static List<Map<String, Object>> byRow(Map<String, List<Object>> columns, int size) {
        List<Map<String, Object>> rows = new ArrayList<>(size);
        for (int row = 0; row < size; row++) {
            Map<String, Object> properties = new TreeMap<>();
            for (Map.Entry<String, List<Object>> column : columns.entrySet()) {
                Object value = column.getValue().get(row);
                if (!value.equals("")) {
                    properties.put(column.getKey(), value);
                }
            }
            rows.add(properties);
        }
        return rows;
    }
}
