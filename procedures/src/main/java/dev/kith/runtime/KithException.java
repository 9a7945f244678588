package dev.kith.runtime;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;

/** A fault that the user can mend. Its message names the cause and the fix. */
public class KithException extends RuntimeException {
    private static final long serialVersionUID = 1;

    @FormatMethod
    public KithException(String format, Object... arguments) {
        super(String.format(Locale.ROOT, format, arguments));
    }

    /** Neo4j shows this text to the user, to whom a class name means nothing. */
    @Override
    @SuppressWarnings("OverrideThrowableToString")
    public String toString() {
        return String.valueOf(getMessage());
    }
}
