export const referenceQuestions = {};
