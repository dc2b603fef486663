enable: [apps-script]
# apps_script: { env_module: src/Env.js }   # may use script properties; the default is any Env.js, .gs or .ts
