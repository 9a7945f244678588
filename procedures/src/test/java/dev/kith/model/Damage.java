package dev.kith.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.SortedMap;
import java.util.SplittableRandom;

/** Spoils a model in ways that its checksum does not reveal. */
public final class Damage {
    private Damage() {}

    /** Changes a few bytes, and sometimes cuts the end off. */
    public static String to(String model, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        byte[] payload = Base64.getUrlDecoder().decode(model.split(":", -1)[2]);
        for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
            payload[random.nextInt(payload.length)] = (byte) random.nextInt(random.nextBoolean() ? 4 : 256);
        }
        return ModelFormat.seal(
                random.nextInt(4) > 0 ? payload : Arrays.copyOf(payload, random.nextInt(payload.length)));
    }

    /** Well-formed models, each with one part missing, or of another size or other values. */
    public static List<String> toEachPart(String model) {
        List<String> spoiled = new ArrayList<>();
        ModelFormat.read(model).forEach((name, part) -> {
            SortedMap<String, Part> parts = ModelFormat.read(model);
            for (Part variant : variants(part)) {
                parts.put(name, variant);
                spoiled.add(ModelFormat.write(parts));
            }
            parts.remove(name);
            spoiled.add(ModelFormat.write(parts));
        });
        return spoiled;
    }

    private static List<Part> variants(Part part) {
        if (part instanceof Part.Floats floats) {
            float[][] rows = floats.rows();
            return List.of(
                    new Part.Floats(Arrays.copyOf(rows, rows.length - 1)),
                    new Part.Floats(Arrays.stream(rows)
                            .map(row -> Arrays.copyOf(row, row.length / 2))
                            .toArray(float[][]::new)),
                    new Part.Floats(Arrays.stream(rows)
                            .map(row -> Arrays.copyOf(row, row.length + 1))
                            .toArray(float[][]::new)),
                    filled(rows, 0),
                    filled(rows, -3e38f),
                    filled(rows, 3e38f));
        }
        if (part instanceof Part.Integers integers) {
            int[] values = integers.values();
            return List.of(
                    new Part.Integers(new int[0]),
                    new Part.Integers(new int[values.length]),
                    new Part.Integers(Arrays.copyOf(values, values.length + 1)),
                    new Part.Integers(
                            Arrays.stream(values).map(value -> value + 1).toArray()));
        }
        return List.of(new Part.Texts(List.of()), new Part.Texts(List.of("1")), new Part.Texts(List.of("x", "x")));
    }

    private static Part filled(float[][] rows, float value) {
        float[][] copy = Arrays.stream(rows).map(float[]::clone).toArray(float[][]::new);
        Arrays.stream(copy).forEach(row -> Arrays.fill(row, value));
        return new Part.Floats(copy);
    }
}
