package dev.kith.sandbox.graph;

import static dev.kith.sandbox.graph.NumberNotation.DECIMAL_COMMA;
import static dev.kith.sandbox.graph.NumberNotation.DECIMAL_POINT;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Parses the {@code weight} column: finite, non-negative numbers that share one {@link NumberNotation}. */
final class WeightColumn {
    /** The notation of the column, and the first row that is valid in no other. */
    private record Evidence(NumberNotation notation, int row) {}

    private final CsvTable table;
    private final List<String> cells;
    private final Optional<Evidence> evidence;

    private WeightColumn(CsvTable table, List<String> cells) {
        this.table = table;
        this.cells = cells;
        evidence = findEvidence(cells);
    }

    /** One {@code Double} per row, or one empty string per row if the column is absent or empty. */
    static List<Object> parseWeights(CsvTable table) throws BadInputException {
        List<String> cells = table.column("weight");
        if (cells.stream().allMatch(String::isEmpty)) {
            return List.copyOf(cells);
        }
        WeightColumn column = new WeightColumn(table, cells);
        List<Object> weights = new ArrayList<>();
        for (int row = 0; row < cells.size(); row++) {
            weights.add(column.parseWeight(row));
        }
        return List.copyOf(weights);
    }

    private static Optional<Evidence> findEvidence(List<String> cells) {
        for (int row = 0; row < cells.size(); row++) {
            boolean allowsPoint = DECIMAL_POINT.parseNumber(cells.get(row)).isPresent();
            if (allowsPoint != DECIMAL_COMMA.parseNumber(cells.get(row)).isPresent()) {
                return Optional.of(new Evidence(allowsPoint ? DECIMAL_POINT : DECIMAL_COMMA, row));
            }
        }
        return Optional.empty();
    }

    private double parseWeight(int row) throws BadInputException {
        String cell = cells.get(row);
        if (cell.isEmpty()) {
            throw table.problem(row, "the weight is missing. Fill it in, or delete the weight column.");
        }
        OptionalDouble withPoint = DECIMAL_POINT.parseNumber(cell);
        OptionalDouble withComma = DECIMAL_COMMA.parseNumber(cell);
        if (withPoint.isEmpty() && withComma.isEmpty()) {
            throw createError(row, "is not a number. Write it like 1234.5.");
        }
        // A comma-separated file has decimal points unless a value shows otherwise.
        boolean isPointImplied = table.getDelimiter() == ',' && !cell.contains(",");
        if (evidence.isEmpty() && !withPoint.equals(withComma) && !isPointImplied) {
            throw createError(
                    row,
                    "is ambiguous. Write %s if it has a thousands separator, or %s0 if it has a decimal mark."
                            .formatted(cell.replaceAll("[.,]", ""), cell));
        }
        OptionalDouble parsed =
                evidence.map(Evidence::notation).orElse(DECIMAL_POINT) == DECIMAL_POINT ? withPoint : withComma;
        if (parsed.isEmpty()) {
            int evidenceRow = evidence.orElseThrow().row();
            throw createError(
                    row,
                    "has another decimal mark than '%s' on line %s. Use one decimal mark in the whole column."
                            .formatted(cells.get(evidenceRow), table.line(evidenceRow)));
        }
        double weight = parsed.getAsDouble();
        if (weight < 0 || Double.isInfinite(weight)) {
            throw createError(row, "is out of range. Use a finite number from 0 up.");
        }
        return weight;
    }

    private BadInputException createError(int row, String causeAndFix) {
        return table.problem(row, "the weight '" + cells.get(row) + "' " + causeAndFix);
    }
}
