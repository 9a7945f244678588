package dev.kith.sandbox.graph;

import java.io.IOException;

/** A fault in the user's files. The message names the place, the cause and the fix. */
public final class BadInputException extends IOException {
    private static final long serialVersionUID = 1;

    BadInputException(String message) {
        super(message);
    }
}
