package dev.kith.linalg;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;

/**
 * Picks the form of the kernels, without touching the Vector API unless its module is there. That form ships as a
 * resource, because Neo4j links every class of a plugin at start-up and warns of each one that it cannot.
 */
final class KernelLoader {
    private KernelLoader() {}

    static Kernels load() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty() || !hasFusedMultiplyAdd()) {
            return new PlainKernels();
        }
        try (InputStream bytecode = KernelLoader.class.getResourceAsStream("VectorApiKernels.bytecode")) {
            if (bytecode == null) {
                throw new FileNotFoundException("VectorApiKernels.bytecode");
            }
            return MethodHandles.lookup()
                    .defineClass(bytecode.readAllBytes())
                    .asSubclass(Kernels.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new LinkageError("kith.jar is incomplete", e);
        }
    }

    /** Without the instruction, Java emulates it a thousand times more slowly. */
    private static boolean hasFusedMultiplyAdd() {
        HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        return Boolean.parseBoolean(vm.getVMOption("UseFMA").getValue());
    }
}
