package dev.kith.benchmarks;

import dev.kith.benchmarks.setup.Gds;
import dev.kith.benchmarks.setup.Plugin;
import dev.kith.benchmarks.setup.Store;
import dev.kith.benchmarks.survey.HeapWatch;
import dev.kith.sandbox.server.Server;
import dev.kith.sandbox.server.ServerBuilder;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Set;

/** The servers that are measured. Two on the shapes, or one on any other store, fit in 24 GiB. */
record Servers(Set<Plugin> plugins, List<String> jvmFlags, PrintWriter log) {
    ServerBuilder empty(boolean vectorModule) {
        return withPlugins(server("8g", "3g", vectorModule));
    }

    ServerBuilder on(Store store, boolean vectorModule) throws IOException, InterruptedException {
        ServerBuilder builder = switch (store) {
            case LARGE -> empty(vectorModule);
            case HUGE -> server("12g", "6g", vectorModule);
            case SHAPES -> server("6g", "2g", vectorModule);
        };
        return builder.copyDataFrom(store.dataFolder(log));
    }

    private ServerBuilder server(String heap, String pageCache, boolean vectorModule) {
        return Server.builder()
                .heap(heap)
                .setting("server.memory.pagecache.size", pageCache)
                // Neo4j's default, which the sandbox turns off to save disk.
                .setting("db.tx_log.preallocate", "true")
                // A timed checkpoint would fall into one run and not the other.
                .setting("db.checkpoint.interval.time", "24h")
                .setting("db.checkpoint.interval.tx", "100000000")
                .vectorModule(vectorModule)
                .jvmFlags(List.of(HeapWatch.EXACT_COLLECTIONS))
                .jvmFlags(jvmFlags);
    }

    private ServerBuilder withPlugins(ServerBuilder builder) {
        if (!plugins.contains(Plugin.KITH)) {
            builder.withoutKith();
        }
        return plugins.contains(Plugin.GDS) ? Gds.addTo(builder) : builder;
    }
}
