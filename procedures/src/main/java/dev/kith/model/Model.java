package dev.kith.model;

import com.google.errorprone.annotations.FormatMethod;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * What a method learns from a graph, as named plain data.
 *
 * <p>A method asks for each part with the code that would learn it. A blank model runs that code and keeps the answer;
 * a given one answers from its text. Training and applying are thus one path through the method, and cannot drift
 * apart. Parts of a given model come from the user, so each request says what shape it needs; floats are always
 * finite. Nobody may write to a part.
 */
public final class Model {
    /** In place of a size: whatever was learned. */
    public static final int ANY = -1;

    private final SortedMap<String, Part> parts;
    private final boolean given;

    private Model(SortedMap<String, Part> parts, boolean given) {
        this.parts = parts;
        this.given = given;
    }

    public static Model blank() {
        return new Model(new TreeMap<>(), false);
    }

    public static Model read(String text) {
        return new Model(ModelFormat.read(text), true);
    }

    public String text() {
        return ModelFormat.write(parts);
    }

    /** Whether this is being applied rather than trained. */
    public boolean isGiven() {
        return given;
    }

    public boolean has(String name) {
        return parts.containsKey(name);
    }

    /** What it takes on the heap, with its text. */
    public long bytes() {
        return 4 * ModelFormat.size(parts);
    }

    /** From 1 to {@code maxRows} rows, each of {@code columns} values. With {@link #ANY}, rows may differ in length. */
    public float[][] rows(String name, int maxRows, int columns, Supplier<float[][]> learn) {
        float[][] rows = part(name, Part.Floats.class, () -> new Part.Floats(learn.get()))
                .rows();
        require(
                rows.length >= 1
                        && rows.length <= maxRows
                        && (columns == ANY || Arrays.stream(rows).allMatch(row -> row.length == columns)),
                name);
        return rows;
    }

    public float[][] matrix(String name, int rows, int columns, Supplier<float[][]> learn) {
        float[][] matrix = rows(name, rows, columns, learn);
        require(matrix.length == rows, name);
        return matrix;
    }

    public float[] vector(String name, int length, Supplier<float[]> learn) {
        return matrix(name, 1, length, () -> new float[][] {learn.get()})[0];
    }

    /** Up to {@code maxLength} values, each from 0 up to but excluding {@code bound}. */
    public int[] integers(String name, int maxLength, int bound, Supplier<int[]> learn) {
        int[] values = part(name, Part.Integers.class, () -> new Part.Integers(learn.get()))
                .values();
        require(values.length <= maxLength && Arrays.stream(values).allMatch(x -> x >= 0 && x < bound), name);
        return values;
    }

    public List<String> texts(String name, Supplier<List<String>> learn) {
        return part(name, Part.Texts.class, () -> new Part.Texts(learn.get())).values();
    }

    public String text(String name, Supplier<String> learn) {
        List<String> values = texts(name, () -> List.of(learn.get()));
        require(values.size() == 1, name);
        return values.get(0);
    }

    /** For what else a method relies on in a part of a given model. */
    public void require(boolean condition, String name) {
        if (given && !condition) {
            throw damaged("its part '%s' is missing or does not fit the rest", name);
        }
    }

    @FormatMethod
    static KithException damaged(String format, Object... arguments) {
        return new KithException(
                "The model is damaged: %s. Pass the whole text as train gave it, or train again.",
                String.format(Locale.ROOT, format, arguments));
    }

    private <P extends Part> P part(String name, Class<P> type, Supplier<P> learn) {
        if (!given) {
            P learned = learn.get();
            parts.put(name, learned);
            return learned;
        }
        require(type.isInstance(parts.get(name)), name);
        return Objects.requireNonNull(type.cast(parts.get(name)));
    }
}
