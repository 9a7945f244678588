package dev.kith.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.runtime.Bytes;
import dev.kith.runtime.KithException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** A model as text, in the format that docs/models.md describes. Every release must read every earlier version. */
final class ModelFormat {
    static final int VERSION = 1;
    static final int MAX_LENGTH = 32 << 20;

    /** Each row or text is an object, so without a bound, empty ones would take many times their text. */
    private static final int MAX_OBJECTS = 1 << 19;

    private static final Pattern HEADER = Pattern.compile("kith:([1-9]\\d{0,8}):");
    private static final int CHECKSUM_LENGTH = 9;
    private static final byte TEXTS = 'T';
    private static final byte INTEGERS = 'I';
    private static final byte FLOATS = 'F';

    private final ByteBuffer buffer;
    private int objects;

    private ModelFormat(ByteBuffer buffer) {
        this.buffer = buffer;
    }

    static String write(SortedMap<String, Part> parts) {
        long size = size(parts);
        requireShort(size * 4 / 3 + 32, "Lower embeddingDimension, or train on fewer features.");
        byte[] payload = new byte[(int) size];
        parts.forEach(new ModelFormat(ByteBuffer.wrap(payload))::put);
        return seal(payload);
    }

    static String seal(byte[] payload) {
        String body = "kith:" + VERSION + ":" + Base64.getUrlEncoder().encodeToString(payload);
        return body + checksum(body);
    }

    static SortedMap<String, Part> read(String given) {
        requireShort(given.length(), "It cannot have come from train.");
        String text = given.strip();
        Matcher header = HEADER.matcher(text);
        if (!header.lookingAt()) {
            throw new KithException(
                    "model must be the text that train yields, which begins with 'kith:'. Kith keeps no models by name.");
        }
        if (Integer.parseInt(header.group(1)) > VERSION) {
            throw new KithException(
                    "The model has format version %s, and this Kith reads up to %d. Upgrade Kith, or train again.",
                    header.group(1), VERSION);
        }
        String body = text.substring(0, Math.max(header.end(), text.length() - CHECKSUM_LENGTH));
        if (!text.substring(body.length()).equals(checksum(body))) {
            throw Model.damaged("its checksum is wrong, so it has been cut short or altered");
        }
        try {
            return new ModelFormat(ByteBuffer.wrap(Base64.getUrlDecoder().decode(body.substring(header.end()))))
                    .parts();
        } catch (IllegalArgumentException | BufferUnderflowException malformed) {
            throw Model.damaged("its content is malformed");
        }
    }

    /** The length of the payload. */
    static long size(SortedMap<String, Part> parts) {
        return parts.entrySet().stream()
                .mapToLong(entry -> size(entry.getKey()) + 5 + size(entry.getValue()))
                .sum();
    }

    private static long size(Part part) {
        if (part instanceof Part.Floats floats) {
            return Arrays.stream(floats.rows())
                    .mapToLong(row -> 4 + 4L * row.length)
                    .sum();
        }
        return part instanceof Part.Integers integers
                ? 4L * integers.values().length
                : ((Part.Texts) part)
                        .values().stream().mapToLong(ModelFormat::size).sum();
    }

    private static long size(String text) {
        return 4L + text.getBytes(UTF_8).length;
    }

    private static void requireShort(long length, String advice) {
        if (length > MAX_LENGTH) {
            throw new KithException(
                    "The model takes %s, and the limit is %s. %s",
                    Bytes.describe(length), Bytes.describe(MAX_LENGTH), advice);
        }
    }

    private static String checksum(String body) {
        CRC32 crc = new CRC32();
        crc.update(body.getBytes(UTF_8));
        return ":" + HexFormat.of().toHexDigits((int) crc.getValue());
    }

    private void put(String name, Part part) {
        put(name);
        if (part instanceof Part.Floats floats) {
            buffer.put(FLOATS).putInt(floats.rows().length);
            for (float[] row : floats.rows()) {
                countObject();
                buffer.putInt(row.length);
                for (float value : row) {
                    buffer.putFloat(value);
                }
            }
        } else if (part instanceof Part.Integers integers) {
            buffer.put(INTEGERS).putInt(integers.values().length);
            Arrays.stream(integers.values()).forEach(buffer::putInt);
        } else if (part instanceof Part.Texts texts) {
            buffer.put(TEXTS).putInt(texts.values().size());
            texts.values().forEach(this::put);
        }
    }

    private void put(String text) {
        countObject();
        byte[] bytes = text.getBytes(UTF_8);
        buffer.putInt(bytes.length).put(bytes);
    }

    private SortedMap<String, Part> parts() {
        SortedMap<String, Part> parts = new TreeMap<>();
        while (buffer.hasRemaining()) {
            parts.put(text(), part());
        }
        return parts;
    }

    private Part part() {
        byte type = buffer.get();
        int count = length(4);
        return switch (type) {
            case FLOATS -> {
                float[][] rows = new float[count][];
                Arrays.setAll(rows, row -> floats());
                yield new Part.Floats(rows);
            }
            case INTEGERS -> {
                int[] values = new int[count];
                Arrays.setAll(values, i -> buffer.getInt());
                yield new Part.Integers(values);
            }
            case TEXTS -> {
                List<String> values = new ArrayList<>();
                while (values.size() < count) {
                    values.add(text());
                }
                yield new Part.Texts(List.copyOf(values));
            }
            default -> throw Model.damaged("it has a part of unknown type");
        };
    }

    private float[] floats() {
        countObject();
        float[] row = new float[length(4)];
        for (int k = 0; k < row.length; k++) {
            row[k] = buffer.getFloat();
            if (!Float.isFinite(row[k])) {
                throw Model.damaged("it holds a number that is not finite");
            }
        }
        return row;
    }

    private String text() {
        countObject();
        byte[] bytes = new byte[length(1)];
        buffer.get(bytes);
        return new String(bytes, UTF_8);
    }

    /** Checked against what is left before anything is allocated for it. */
    private int length(int bytesPerItem) {
        int length = buffer.getInt();
        if (length < 0 || length > buffer.remaining() / bytesPerItem) {
            throw Model.damaged("a part is longer than the whole");
        }
        return length;
    }

    private void countObject() {
        if (++objects > MAX_OBJECTS) {
            throw new KithException(
                    "The model has more than the limit of %,d rows. Train on fewer features.", MAX_OBJECTS);
        }
    }
}
