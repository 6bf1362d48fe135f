import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const SERVER = "http://127.0.0.1:8686";

export default defineConfig({
  plugins: [react()],
  publicDir: "../../assets",
  // The main script is this size on purpose; a browser test holds the real limit.
  build: { chunkSizeWarningLimit: 800 },
  server: {
    proxy: {
      "/api": {
        target: SERVER,
        changeOrigin: true,
        configure: (proxy) =>
          proxy.on("proxyReq", (outgoing, { headers }) => {
            // The server refuses any origin but its own, so only the dev server's own pages get to borrow it.
            if (headers.origin === `http://${headers.host}`) outgoing.setHeader("origin", SERVER);
          }),
      },
    },
  },
});
