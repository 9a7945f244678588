package dev.kith.sandbox.safety;

import org.junit.jupiter.api.Nested;

/** The tests that use {@link Live#shared}. As one class they run in one JVM, and so start and load one server. */
class SharedServerIT {
    @Nested
    class OtherWriters extends OtherWritersChecks {}

    @Nested
    class Sharing extends SharingChecks {}

    @Nested
    class Termination extends TerminationChecks {}

    @Nested
    class Writing extends WritingChecks {}
}
