#!/usr/bin/env node
// Loads the command line's bundle. From 22.8 on, Node can keep its compiled code, which shortens every later start.
import nodeModule from 'node:module';

declare module 'node:module' {
  const enableCompileCache: (() => unknown) | undefined;
}

nodeModule.enableCompileCache?.();
nodeModule.createRequire(__filename)('./commands.js');
