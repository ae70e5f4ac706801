export {
  addDocument,
  forgetKnowledge,
  type KnowledgeItem,
  listKnowledge,
  readKnowledge,
  writeKnowledge,
} from './library.ts';
