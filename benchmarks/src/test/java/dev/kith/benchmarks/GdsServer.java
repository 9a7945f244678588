package dev.kith.benchmarks;

import dev.kith.benchmarks.setup.Gds;
import dev.kith.sandbox.server.Server;
import java.io.IOException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;

/** Gives all tests one server with both plugins, which JUnit closes after the last. Each keeps to labels of its own. */
final class GdsServer extends TypeBasedParameterResolver<Server> {
    @Override
    public Server resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.create(GdsServer.class))
                .computeIfAbsent(Server.class, key -> start(), Server.class);
    }

    private static Server start() {
        try {
            return Gds.addTo(Server.builder().heap("1g").authentication("only-for-tests"))
                    .start();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
