package dev.kith.sandbox.server;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * The child's entry point: runs the main class named by the first argument, and halts when standard input ends. The
 * system closes that pipe however the parent dies, also where no shutdown hook runs.
 */
public final class Tether {
    private Tether() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        Thread watch = new Thread(Tether::haltWithParent, "tether");
        watch.setDaemon(true);
        watch.start();
        Object rest = Arrays.copyOfRange(args, 1, args.length);
        Class.forName(args[0]).getMethod("main", String[].class).invoke(null, rest);
    }

    private static void haltWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException brokenPipe) {
            // Means the same as the end of the input.
        }
        Runtime.getRuntime().halt(1);
    }
}
