import type { Dependencies } from '../dependencies.ts';
import type { Route } from '../route.ts';
import { articleRoutes } from './articles.ts';
import { convertRoutes } from './convert.ts';
import { fileRoutes } from './files.ts';
import { parseRoutes } from './parse.ts';

export function documentRoutes(dependencies: Dependencies): Route[] {
  return [convertRoutes, articleRoutes, parseRoutes, fileRoutes].flatMap((routes) => routes(dependencies));
}
