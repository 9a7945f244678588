package dev.kith.neo4j.compat;

import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.neo4j.kernel.api.exceptions.Status;

/** Classifies Neo4j's exceptions by their status. */
public final class Failures {
    private Failures() {}

    public static boolean isDeadlock(Throwable failure) {
        return streamStatuses(failure).anyMatch(Status.Transaction.DeadlockDetected::equals);
    }

    public static boolean isReadOnlyDatabase(Throwable failure) {
        return streamStatuses(failure).anyMatch(Status.General.WriteOnReadOnlyAccessDatabase::equals);
    }

    /** The first transient status in the chain of causes, or else the outermost status. */
    static Optional<Status> findStatus(@Nullable Throwable failure) {
        return streamStatuses(failure)
                .filter(status -> status.code().classification() == Status.Classification.TransientError)
                .findFirst()
                .or(() -> streamStatuses(failure).findFirst());
    }

    private static Stream<Status> streamStatuses(@Nullable Throwable failure) {
        return ExceptionUtils.stream(failure)
                .filter(Status.HasStatus.class::isInstance)
                .map(cause -> ((Status.HasStatus) cause).status());
    }
}
